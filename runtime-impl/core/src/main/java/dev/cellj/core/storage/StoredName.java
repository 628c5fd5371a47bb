package dev.cellj.core.storage;

import java.util.Optional;

/** A cell's name, kept in its database for activations that know only the id. */
final class StoredName {
    private final CellDatabase database;
    private final ReservedTable table;
    private int savedAtGeneration = -1;

    StoredName(CellDatabase database) {
        this.database = database;
        table = new ReservedTable(database, "_cf_cellj_name", "CREATE TABLE _cf_cellj_name (name TEXT NOT NULL)");
    }

    Optional<String> read() {
        return table.exists()
                ? Optional.ofNullable((String) database.value("SELECT name FROM _cf_cellj_name"))
                : Optional.empty();
    }

    /** Adds the name to the open transaction, unless it is stored already. */
    void save(String name) {
        if (savedAtGeneration != database.schemaGeneration()) {
            if (!table.exists()) {
                table.create();
                database.execute("INSERT INTO _cf_cellj_name VALUES (?)", name);
                database.label(name);
            }
            savedAtGeneration = database.schemaGeneration();
        }
    }

    /** Forgets a name that came with other pages, and may be another cell's. */
    void forget() {
        table.drop();
    }
}
