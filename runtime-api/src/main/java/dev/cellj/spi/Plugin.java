package dev.cellj.spi;

import dev.cellj.api.Cell;
import java.util.List;

/**
 * A JAR that extends CellJ, found by {@link java.util.ServiceLoader}. It runs in a module layer of its own and sees
 * the JDK, this module and its own libraries. Plugins are trusted code.
 */
public interface Plugin {
    /** A short, unique name, such as {@code sqlite}. */
    String name();

    /** What the plugin supplies. Listing them starts nothing. */
    List<Extension<?>> extensions();

    /** The cell classes that its bindings use. Listing them lets their alarms fire before any binding is used. */
    default List<Class<? extends Cell>> reservedCells() {
        return List.of();
    }
}
