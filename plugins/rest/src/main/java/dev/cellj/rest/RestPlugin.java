package dev.cellj.rest;

import dev.cellj.api.Worker;
import dev.cellj.spi.Extension;
import dev.cellj.spi.Plugin;
import dev.cellj.spi.WorkerAdapter;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Application;
import java.util.List;
import java.util.Optional;

/** Serves a {@code main} that is an {@link Application} or a {@link Path} class. Only such a class starts Jersey. */
public final class RestPlugin implements Plugin {
    @Override
    public int apiVersion() {
        return API_VERSION;
    }

    @Override
    public String name() {
        return "rest";
    }

    @Override
    public List<Extension<?>> extensions() {
        return List.of(new Extension<>(WorkerAdapter.class, "rest", _ -> RestPlugin::adapt));
    }

    private static Optional<Worker> adapt(Class<?> main, WorkerAdapter.Instances instances) {
        return Application.class.isAssignableFrom(main) || main.isAnnotationPresent(Path.class)
                ? Optional.of(RestWorker.start(main, instances))
                : Optional.empty();
    }
}
