package dev.cellj.core;

import dev.cellj.api.Cell;
import dev.cellj.api.Worker;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A Worker's loaded code and what its manifest declares. Its packages must be open to this module.
 *
 * @param cellBindings the cell classes by binding name
 */
public record WorkerDefinition(
        String name,
        ClassLoader classLoader,
        Class<? extends Worker> mainClass,
        Map<String, Class<? extends Cell>> cellBindings,
        Map<String, ServiceBinding> services,
        Map<String, ? extends @Nullable Object> vars) {}
