package dev.cellj.api.d1;

import java.time.Duration;

/**
 * What one statement did.
 *
 * @param duration its time in SQLite
 * @param rowsWritten by triggers too
 * @param changes the rows that the statement itself inserted, updated or deleted
 * @param lastRowId SQLite's {@code last_insert_rowid()} after an insert that changed rows, or else 0
 * @param changedDb whether it wrote rows, or was a {@code CREATE}, {@code ALTER} or {@code DROP}
 * @param sizeAfter the database's size in bytes
 */
public record D1Meta(
        Duration duration,
        long rowsRead,
        long rowsWritten,
        long changes,
        long lastRowId,
        boolean changedDb,
        long sizeAfter) {}
