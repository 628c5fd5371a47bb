package dev.cellj.api;

import org.jspecify.annotations.Nullable;

/** A cell's SQLite database. Foreign keys are on. Transactions belong to {@link Storage}, not to SQL text. */
public interface Sql {
    /**
     * Runs every statement of the text at once. The arguments and the cursor belong to the last; if one fails, those
     * before it keep their effect.
     *
     * @param arguments for {@code ?} or {@code ?N}: null, a number, a string or a {@code byte[]}. A boolean binds as 1
     *     or 0, an {@code Instant} as Unix milliseconds, and an enum, {@code UUID}, {@code BigDecimal} or
     *     {@code LocalDate} as text
     * @throws SqlException if a statement is wrong, refused or breaks a constraint
     */
    Cursor exec(String sql, @Nullable Object... arguments);

    /** The database's size in bytes. */
    long databaseSize();
}
