package dev.cellj.sqlite;

/** The pragmas that a Worker may use, by their name in lower case. */
final class Pragmas {
    private Pragmas() {}

    static Use use(String name) {
        return switch (name) {
            case "data_version", "page_size" -> Use.READ_ONLY;
            case "case_sensitive_like",
                    "foreign_keys",
                    "defer_foreign_keys",
                    "ignore_check_constraints",
                    "legacy_alter_table",
                    "recursive_triggers",
                    "reverse_unordered_selects",
                    "optimize" -> Use.FREE;
            case "table_list",
                    "table_info",
                    "table_xinfo",
                    "index_list",
                    "index_info",
                    "index_xinfo",
                    "foreign_key_list",
                    "foreign_key_check",
                    "quick_check" -> Use.ON_UNRESERVED_NAMES;
            default -> Use.REFUSED;
        };
    }

    /** SQLite calls both read-only, yet one lasts only as long as a transaction, and the other may write. */
    static boolean needsTransaction(String name) {
        return name.equals("defer_foreign_keys") || name.equals("optimize");
    }

    enum Use {
        FREE,
        ON_UNRESERVED_NAMES,
        READ_ONLY,
        REFUSED
    }
}
