package dev.cellj.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.cellj.api.jdbc.CellDataSource;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class JdbcTest extends OnNode {
    @Test
    void savepointsNestAndOutliveARollbackToThem() {
        connected((connection, statement) -> {
            connection.setAutoCommit(false);
            statement.execute("INSERT INTO item (name) VALUES ('kept')");
            Savepoint outer = connection.setSavepoint();
            statement.execute("INSERT INTO item (name) VALUES ('undone')");
            Savepoint inner = connection.setSavepoint("inner");
            connection.rollback(outer);
            assertThatExceptionOfType(SQLException.class).isThrownBy(() -> connection.rollback(inner));
            statement.execute("INSERT INTO item (name) VALUES ('undone again')");
            connection.rollback(outer);
            statement.execute("INSERT INTO item (name) VALUES ('released')");
            connection.releaseSavepoint(outer);
            connection.commit();
            statement.execute("INSERT INTO item (name) VALUES ('undone by close')");
        });
        assertThat(names()).containsExactly("kept", "released");
    }

    @Test
    void generatedKeysAreThoseOfTheRowsWritten() {
        connected((connection, statement) -> {
            statement.execute(
                    "INSERT INTO item (name) VALUES ('returning'), ('b'); -- two", Statement.RETURN_GENERATED_KEYS);
            assertThat(numbers(statement.getGeneratedKeys())).containsExactly(1L, 2L);
            assertThat(statement.getUpdateCount()).isEqualTo(2);

            String upsert = "INSERT INTO item (name) VALUES ('returning') ON CONFLICT DO UPDATE SET name = 'a'";
            statement.executeUpdate(upsert, new String[] {"id"});
            assertThat(numbers(statement.getGeneratedKeys())).containsExactly(1L);

            statement.executeUpdate("INSERT OR IGNORE INTO item (name) VALUES ('b')", Statement.RETURN_GENERATED_KEYS);
            assertThat(numbers(statement.getGeneratedKeys())).isEmpty();
        });
    }

    @Test
    void anUpdateCountLeavesOutTriggersAndEarlierStatements() {
        connected((_, statement) -> {
            statement.execute(
                    "CREATE TABLE log (n); CREATE TRIGGER t AFTER INSERT ON item BEGIN INSERT INTO log VALUES (1); END");
            assertThat(statement.executeUpdate("INSERT INTO item (name) VALUES ('a')"))
                    .isEqualTo(1);
            assertThat(statement.executeUpdate("CREATE TABLE other (n)")).isZero();
        });
    }

    @Test
    void aFailedBatchSaysHowFarItGot() {
        connected((connection, _) -> {
            PreparedStatement insert = connection.prepareStatement("INSERT INTO item (name) VALUES (?)");
            for (String name : List.of("a", "b", "a", "c")) {
                insert.setString(1, name);
                insert.addBatch();
            }
            assertThatExceptionOfType(BatchUpdateException.class)
                    .isThrownBy(insert::executeBatch)
                    .withCauseInstanceOf(SQLIntegrityConstraintViolationException.class)
                    .satisfies(e -> assertThat(e.getUpdateCounts()).containsExactly(1, 1));
        });
        assertThat(names()).containsExactly("a", "b");
    }

    @Test
    void columnsGoByLabelAndNullsAreFlagged() {
        connected((_, statement) -> {
            ResultSet row =
                    statement.executeQuery("SELECT 1 AS n, 2 AS n, NULL AS absent, datetime(60, 'unixepoch') AS at");
            assertThat(row.next()).isTrue();
            assertThat(row.getInt("N")).isEqualTo(1);
            assertThat(row.wasNull()).isFalse();
            assertThat(row.getLong("absent")).isZero();
            assertThat(row.wasNull()).isTrue();
            assertThat(row.getTimestamp("at").toInstant()).isEqualTo(Instant.ofEpochSecond(60));
            assertThat(row.getMetaData().getColumnLabel(3)).isEqualTo("absent");
            assertThatExceptionOfType(SQLDataException.class).isThrownBy(() -> row.getInt("at"));
            assertThatExceptionOfType(SQLException.class)
                    .isThrownBy(() -> row.getInt(0))
                    .withMessageContaining("1 to 4");
        });
    }

    @Test
    void misuseIsNamed() {
        connected((connection, statement) -> {
            assertThatExceptionOfType(SQLSyntaxErrorException.class).isThrownBy(() -> statement.execute("SELEC"));
            assertThatExceptionOfType(SQLFeatureNotSupportedException.class)
                    .isThrownBy(() -> connection.prepareCall("x"))
                    .withMessageContaining("Connection.prepareCall");
            PreparedStatement sum = connection.prepareStatement("SELECT ? + ?");
            sum.setInt(0, 1);
            sum.setInt(1, 1);
            assertThatExceptionOfType(SQLException.class)
                    .isThrownBy(sum::execute)
                    .withMessageContaining("from 1");
            connection.close();
            assertThatExceptionOfType(SQLException.class)
                    .isThrownBy(sum::execute)
                    .withMessageContaining("closed");
        });
    }

    private void connected(Work work) {
        node.ask("a", cell -> {
            try (Connection connection = CellDataSource.of(cell.storage).getConnection();
                    Statement statement = connection.createStatement()) {
                statement.execute("CREATE TABLE item (id INTEGER PRIMARY KEY, name TEXT UNIQUE)");
                work.run(connection, statement);
            }
            return true;
        });
    }

    private List<String> names() {
        return node.ask(
                "a", cell -> cell.sql.exec("SELECT name FROM item ORDER BY id").toList(String.class));
    }

    private static List<Long> numbers(ResultSet rows) throws SQLException {
        List<Long> numbers = new ArrayList<>();
        while (rows.next()) {
            numbers.add(rows.getLong(1));
        }
        return numbers;
    }

    private interface Work {
        void run(Connection connection, Statement statement) throws SQLException;
    }
}
