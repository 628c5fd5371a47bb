package dev.cellj.spi;

import java.util.function.Function;

/**
 * One thing that a plugin supplies.
 *
 * @param kind the interface it implements, such as {@link dev.cellj.spi.sql.OpenCellSql}
 * @param name what selects it among others of its kind
 * @param factory makes it; called only if it is selected
 */
public record Extension<T>(Class<T> kind, String name, Function<Host, T> factory) {}
