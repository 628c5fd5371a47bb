package dev.cellj.core;

import dev.cellj.api.Cell;
import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;
import dev.cellj.spi.WorkerAdapter;
import dev.cellj.spi.binding.BindingProvider;
import dev.cellj.spi.binding.Declaration;
import dev.cellj.spi.binding.WorkerFiles;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A Worker's loaded code and what its manifest declares. Its packages must be open to this module.
 *
 * @param mainClass a {@link dev.cellj.api.Worker}, or a class that one of the adapters knows
 * @param cellBindings the cell classes by binding name
 * @param storedAs for each renamed cell class, by its simple name, the first name that it had
 * @param vars its vars and secrets
 * @param pluginKeys the manifest's keys that plugins read
 * @param onStopped runs once, when this version's code runs no more or its deployment has failed
 */
public record WorkerDefinition(
        String name,
        ClassLoader classLoader,
        WorkerFiles files,
        Class<?> mainClass,
        Map<String, Class<? extends Cell>> cellBindings,
        Map<String, String> storedAs,
        Map<String, ServiceBinding> services,
        Map<String, ? extends @Nullable Object> vars,
        List<PluginKey> pluginKeys,
        List<WorkerAdapter> adapters,
        Runnable onStopped) {
    /** A Worker that uses no plugin, and whose classes need no closing. */
    public WorkerDefinition(
            String name,
            ClassLoader classLoader,
            Class<?> mainClass,
            Map<String, Class<? extends Cell>> cellBindings,
            Map<String, ServiceBinding> services,
            Map<String, ? extends @Nullable Object> vars) {
        this(
                name,
                classLoader,
                WorkerFiles.NONE,
                mainClass,
                cellBindings,
                Map.of(),
                services,
                vars,
                List.of(),
                List.of(),
                () -> {});
    }

    /** The value of a manifest's key, with the provider that the key names. */
    public record PluginKey(BindingProvider provider, Declaration value) {}

    /** The main class of a Worker that has none, such as one that is only assets. */
    public static final class NoMain implements Worker {
        @Override
        public Response fetch(Request request, Env env, ExecutionContext ctx) {
            return Response.text("Not found.\n").withStatus(404);
        }
    }
}
