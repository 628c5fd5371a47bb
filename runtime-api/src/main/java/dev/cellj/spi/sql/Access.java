package dev.cellj.spi.sql;

/** On whose behalf a statement runs. */
public enum Access {
    /** A Worker's SQL: no transaction control, files, unlisted pragmas or {@code _cf_} tables. */
    WORKER,
    /** CellJ's own SQL, which may use the {@code _cf_} tables. */
    RUNTIME
}
