package dev.cellj.isolates;

import dev.cellj.spi.Extension;
import dev.cellj.spi.Plugin;
import dev.cellj.spi.binding.BindingProvider;
import java.util.List;

/** Supplies the manifest key {@code worker_loaders}. */
public final class LoaderPlugin implements Plugin {
    static final String NAME = "loader";

    @Override
    public int apiVersion() {
        return API_VERSION;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<Extension<?>> extensions() {
        return List.of(new Extension<>(BindingProvider.class, "worker_loaders", LoaderProvider::new));
    }
}
