package dev.cellj.spi;

import dev.cellj.api.Cell;
import java.util.List;
import java.util.Set;

/**
 * A JAR that extends CellJ, found by {@link java.util.ServiceLoader}. It runs in a module layer of its own and sees
 * the JDK, this module and its own libraries. Plugins are trusted code.
 */
public interface Plugin {
    /** The version of this SPI. It grows with each change that would break a plugin built before it. */
    int API_VERSION = 1;

    /**
     * Must be {@code return API_VERSION;}. The compiler copies the constant, so the JAR states the version that it was
     * built for, and a node with another one refuses it.
     */
    int apiVersion();
    /** A short, unique name, such as {@code sqlite}. */
    String name();

    /** What the plugin supplies. Listing them starts nothing. */
    List<Extension<?>> extensions();

    /** The names of the plugins that must be loaded too. Their background services start before its own. */
    default Set<String> requires() {
        return Set.of();
    }

    /** The cell classes that its bindings use. Listing them lets their alarms fire before any binding is used. */
    default List<Class<? extends Cell>> reservedCells() {
        return List.of();
    }
}
