package dev.cellj.sqlite;

import dev.cellj.spi.sql.Access;
import java.util.List;
import java.util.Locale;

/**
 * Refuses the reads of reserved tables that the authorizer is not asked about: those of a column that only a
 * {@code USING} or {@code NATURAL} join names. It looks at which tables the compiled program opens. That means
 * compiling twice, so it is done only if the statement, or some view or trigger, has the reserved prefix in its text.
 */
final class ReservedJoins {
    private static final int OPCODE = 1;
    private static final int ROOT_PAGE = 3;

    private final Connection connection;
    private final Schema schema;
    private boolean schemaSearched;
    private boolean schemaHasPrefix;

    ReservedJoins(Connection connection, Schema schema) {
        this.connection = connection;
        this.schema = schema;
    }

    /** SQLite would compile a cached statement again, unchecked, after a view or trigger has changed. */
    boolean mayReuse(Access access) {
        return access == Access.RUNTIME || !schemaHasPrefix;
    }

    /** Returns the newly compiled statement, or closes it and throws. */
    Statement checked(Statement statement) {
        try {
            if (statement.access() == Access.WORKER && !statement.isExplain()) {
                check(statement);
            }
            return statement;
        } catch (Throwable e) {
            statement.close();
            throw e;
        }
    }

    private void check(Statement statement) {
        if (statement.traits().storesSql()) {
            schemaHasPrefix |= hasPrefix(statement);
        } else if (statement.traits().selects()) {
            if (!schemaSearched) {
                schemaHasPrefix |= schema.storesReservedPrefix();
                schemaSearched = true;
            }
            if ((schemaHasPrefix || hasPrefix(statement)) && opensReservedTable(statement)) {
                throw Authorizer.notAuthorized("the statement joins a reserved table: " + Authorizer.RESERVED_RULE);
            }
        }
    }

    private static boolean hasPrefix(Statement statement) {
        return statement.sql().toLowerCase(Locale.ROOT).contains(Authorizer.RESERVED_PREFIX);
    }

    private boolean opensReservedTable(Statement statement) {
        List<String> reserved = schema.reservedRootPages();
        try (Script script = new Script(connection, Access.WORKER, "EXPLAIN " + statement.sql());
                Statement program = script.next()) {
            while (program.step()) {
                Object opcode = program.column(OPCODE);
                boolean opens = "OpenRead".equals(opcode) || "ReopenIdx".equals(opcode);
                if (opens && reserved.contains(String.valueOf(program.column(ROOT_PAGE)))) {
                    return true;
                }
            }
            return false;
        }
    }
}
