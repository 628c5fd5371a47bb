package dev.cellj.api.jdbc;

import dev.cellj.api.Storage;
import java.sql.Connection;
import javax.sql.DataSource;

/**
 * JDBC over a cell's database, for libraries such as jOOQ and Jdbi.
 *
 * <pre>{@code
 * DSLContext db = DSL.using(CellDataSource.of(ctx.storage()), SQLDialect.SQLITE);
 * }</pre>
 *
 * <p>Keep the data source in a field of the cell, and each connection within one event. Connections cost nothing, and
 * are all views of the cell's one session: a transaction on one takes in whatever the cell does meanwhile, under the
 * rules of {@link Storage#beginTransaction}. A method that is not offered throws
 * {@link java.sql.SQLFeatureNotSupportedException}.
 */
public final class CellDataSource {
    private CellDataSource() {}

    public static DataSource of(Storage storage) {
        return new Source(storage).as(DataSource.class);
    }

    static final class Source extends JdbcObject {
        private final Storage storage;

        Source(Storage storage) {
            this.storage = storage;
        }

        public Connection getConnection() {
            return new CellConnection(storage).facade();
        }
    }
}
