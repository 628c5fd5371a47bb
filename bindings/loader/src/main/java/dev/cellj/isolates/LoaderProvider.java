package dev.cellj.isolates;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.Host;
import dev.cellj.spi.binding.Binding;
import dev.cellj.spi.binding.BindingProvider;
import dev.cellj.spi.binding.DeployedWorker;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
    public Map<String, Binding> bind(@Nullable Object declaration, DeployedWorker worker) {
        if (!(declaration instanceof List<?> entries)) {
            throw malformed(declaration, worker);
        }
        Map<String, Binding> bindings = new HashMap<>();
        for (Object entry : entries) {
            if (!(entry instanceof Map<?, ?> fields
                            && fields.size() == 1
                            && fields.get("binding") instanceof String name)
                    || bindings.put(name, new LoaderBinding(worker, isolates, compiler, roster)) != null) {
                throw malformed(declaration, worker);
            }
        }
        worker.whenStopped(() -> roster.stop(worker));
        return bindings;
    }

    private static CellJException malformed(@Nullable Object declaration, DeployedWorker worker) {
        return new CellJException(
                ErrorCode.BAD_MANIFEST,
                "The worker_loaders of Worker '%s' is %s, but must be like [{\"binding\": \"LOADER\"}], with no name twice."
                        .formatted(worker.name(), declaration));
    }
}
