package dev.cellj.core;

import dev.cellj.api.Cell;
import dev.cellj.spi.WorkerAdapter;
import dev.cellj.spi.binding.BindingProvider;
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
 * @param declarations the manifest's keys that plugins read
 * @param onStopped runs once, when this version's code runs no more or its deployment has failed
 */
public record WorkerDefinition(
        String name,
        ClassLoader classLoader,
        Class<?> mainClass,
        Map<String, Class<? extends Cell>> cellBindings,
        Map<String, String> storedAs,
        Map<String, ServiceBinding> services,
        Map<String, ? extends @Nullable Object> vars,
        List<Declaration> declarations,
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
        this(name, classLoader, mainClass, cellBindings, Map.of(), services, vars, List.of(), List.of(), () -> {});
    }

    /** The value of a manifest's key, with the provider that the key names. */
    public record Declaration(
            BindingProvider provider, @Nullable Object value) {}
}
