package dev.cellj.sqlite;

import static dev.cellj.fixtures.sql.SqlCell.series;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.api.ErrorCode;
import dev.cellj.fixtures.sql.Replica;
import dev.cellj.fixtures.sql.SqlCell;
import dev.cellj.spi.sql.OpenCellSql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Commits alone rebuild the database, as plain SQLite judges it. */
class ReplayTest {
    private static final String TABLE = "CREATE TABLE IF NOT EXISTS t(id INTEGER PRIMARY KEY, k UNIQUE, body)";
    private static final String ROWS = "SELECT '' || count(*) || coalesce(group_concat(id || ':' || k || ':'"
            + " || length(body) || substr(body, -8)), '') FROM t";

    @TempDir
    Path folder;

    @ParameterizedTest(name = "seed {0}, pages of {1}, from {2}")
    @CsvSource({
        "1, 4096, nothing",
        "2, 4096, nothing",
        "3, 1024, nothing",
        "4, 512, NONE",
        "5, 4096, FULL",
        "6, 8192, FULL",
        "7, 65536, NONE"
    })
    void replayedCommitsGiveTheSameDatabase(long seed, int pageSize, String autoVacuum) throws Exception {
        OpenCellSql driver = Drivers.start(folder);
        Replica replica =
                new Replica(pageSize, autoVacuum.equals("nothing") ? new byte[0] : walDatabase(pageSize, autoVacuum));
        Random random = new Random(seed);
        for (int life = 0; life < 4; life++) {
            SqlCell cell = SqlCell.open(driver, "cell", replica);
            cell.exec(TABLE);
            for (int turn = 0; turn < 8; turn++) {
                for (int step = random.nextInt(4); step >= 0; step--) {
                    change(cell, random);
                }
                cell.commit();
            }
            Path file = Files.write(folder.resolve(life + ".db"), replica.bytes());
            assertThat(query(file, "PRAGMA integrity_check")).isEqualTo("ok");
            assertThat(query(file, ROWS)).isEqualTo(cell.value(ROWS));
            change(cell, random);
            cell.sql().close(random.nextBoolean() ? replica.position() : null);
        }
    }

    private static void change(SqlCell cell, Random random) {
        long n = random.nextInt(2, 6);
        switch (random.nextInt(7)) {
            case 0, 1 -> insert(cell, random, random.nextInt(1, 60), random.nextInt(12_000));
            case 2 -> cell.exec("UPDATE t SET body = substr(body, ?1) || ?1 WHERE id % ?1 = 0", n);
            case 3 -> cell.exec("DELETE FROM t WHERE id % ? <> 0", n);
            case 4 -> {
                // More than the page cache holds, so pages are written before they are rolled back.
                cell.sql().savepoint();
                cell.exec("UPDATE t SET body = 'gone'");
                insert(cell, random, 30, 100_000);
                cell.sql().rollbackSavepoint();
            }
            case 5 -> {
                // Pages that are added and freed in one transaction are never written.
                cell.exec("CREATE TABLE scrap AS SELECT zeroblob(?); DROP TABLE scrap".replace("?", n + "0000"));
            }
            default ->
                cell.assertFails(
                        ErrorCode.SQL_CONSTRAINT,
                        "INSERT INTO t(k, body) SELECT -min(i, 25), zeroblob(100000) FROM (" + series(26) + ")");
        }
    }

    private static void insert(SqlCell cell, Random random, int rows, long length) {
        cell.exec(
                "REPLACE INTO t(k, body) SELECT ?1 + i, format('%*d', ?2, ?1 * i) FROM (" + series(rows) + ")",
                (long) random.nextInt(1000),
                length);
    }

    /** A database as Litestream or celld would restore it. */
    private byte[] walDatabase(int pageSize, String autoVacuum) throws Exception {
        Path file = folder.resolve("origin.db");
        try (var connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                var statement = connection.createStatement()) {
            statement.executeUpdate("PRAGMA page_size = %d; PRAGMA auto_vacuum = %s; PRAGMA journal_mode = WAL; %s"
                    .formatted(pageSize, autoVacuum, TABLE));
        }
        byte[] bytes = Files.readAllBytes(file);
        assertThat(bytes[18]).isEqualTo((byte) 2);
        return bytes;
    }

    private static String query(Path file, String sql) throws SQLException {
        try (var connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                var statement = connection.createStatement();
                var rows = statement.executeQuery(sql)) {
            assertThat(rows.next()).isTrue();
            return rows.getString(1);
        }
    }
}
