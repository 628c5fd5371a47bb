package dev.cellj.d1;

import dev.cellj.spi.binding.Declaration;

/** An entry of {@code d1_databases}. */
record Declared(String id, String migrationsFolder, String migrationsTable) {
    private static final String FOLDER = "migrations";
    private static final String TABLE = "d1_migrations";

    static Declared of(Declaration entry) {
        entry.allowOnly(
                "binding", "database_name", "database_id", "preview_database_id", "migrations_dir", "migrations_table");
        return new Declared(
                entry.optional("database_id")
                        .orElseGet(() -> entry.required("database_name"))
                        .text(),
                entry.optional("migrations_dir").map(Declaration::folder).orElse(FOLDER),
                entry.optional("migrations_table").map(Declaration::text).orElse(TABLE));
    }

    /** A database that no manifest describes. */
    static Declared byDefault(String id) {
        return new Declared(id, FOLDER, TABLE);
    }
}
