package dev.cellj.core.storage;

/** One of CellJ's own tables. It is made at its first write, so reading a new cell stores nothing. */
final class ReservedTable {
    private static final int UNKNOWN = -1;

    private final CellDatabase database;
    private final String name;
    private final String definition;
    private int knownAtGeneration = UNKNOWN;
    private boolean exists;

    /** The definition is SQL that creates the table, and any indexes. */
    ReservedTable(CellDatabase database, String name, String definition) {
        this.database = database;
        this.name = name;
        this.definition = definition;
    }

    boolean exists() {
        if (knownAtGeneration != database.schemaGeneration()) {
            exists = database.value("SELECT 1 FROM sqlite_schema WHERE name = ?", name) != null;
            knownAtGeneration = database.schemaGeneration();
        }
        return exists;
    }

    void create() {
        if (!exists()) {
            database.execute(definition);
            exists = true;
        }
    }

    void drop() {
        if (exists()) {
            database.execute("DROP TABLE " + name);
            exists = false;
        }
    }
}
