package dev.cellj.isolates;

import dev.cellj.spi.Host;
import dev.cellj.spi.binding.Binding;
import dev.cellj.spi.binding.BindingProvider;
import dev.cellj.spi.binding.Declaration;
import dev.cellj.spi.binding.DeployedWorker;
import java.util.Map;

/** Reads {@code worker_loaders}. No process starts until a Worker is loaded. */
final class LoaderProvider implements BindingProvider {
    private final Isolates isolates;
    private final SourceCompiler compiler;
    private final Roster roster = new Roster();

    LoaderProvider(Host host) {
        isolates = new Isolates(host);
        compiler = new SourceCompiler(isolates);
    }

    @Override
    public Map<String, Binding> bind(Declaration declaration, DeployedWorker worker) {
        worker.whenStopped(() -> roster.stop(worker));
        return declaration.bindings(entry -> {
            entry.allowOnly("binding");
            return new LoaderBinding(worker, isolates, compiler, roster);
        });
    }
}
