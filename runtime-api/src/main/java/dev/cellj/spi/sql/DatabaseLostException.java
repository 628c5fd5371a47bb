package dev.cellj.spi.sql;

import org.jspecify.annotations.Nullable;

/**
 * The working copy can no longer be trusted to hold the turn's writes: the commit failed, SQLite dropped the whole
 * transaction, the disk failed or the statement was interrupted. The cell resets.
 */
public final class DatabaseLostException extends RuntimeException {
    public DatabaseLostException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
