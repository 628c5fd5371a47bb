package dev.cellj.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.CellJException;
import dev.cellj.fixtures.ManualTime;
import dev.cellj.fixtures.sql.Replica;
import dev.cellj.fixtures.sql.SqlCell;
import dev.cellj.spi.Host;
import dev.cellj.spi.Settings;
import dev.cellj.spi.page.PageSource;
import dev.cellj.spi.sql.SqliteFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForeignFilesTest {
    private static final String FILL = "CREATE TABLE t(a); INSERT INTO t(rowid, a) VALUES (7, zeroblob(200000))";

    @TempDir
    Path data;

    @TempDir
    Path folder;

    private SqliteFiles files;
    private Path source;

    @BeforeEach
    void start() {
        files = new ForeignFiles(new Host(data, Settings.DEFAULTS, new ManualTime(), new Random(1)));
        source = folder.resolve("a b?#%.db");
    }

    @ParameterizedTest
    @CsvSource({"512, DELETE", "65536, DELETE", "1024, WAL"})
    void otherPageSizesAreConvertedWithTheirRowidsAndNothingIsLeftBehind(int size, String mode) throws Exception {
        write("PRAGMA page_size=%d; PRAGMA journal_mode=%s; %s".formatted(size, mode, FILL))
                .close();
        assertImportHasTheRow();
        assertThat(folder.toFile().list()).hasSize(1);
    }

    @Test
    void commitsThatAreOnlyInTheWriteAheadLogAreIncluded() throws Exception {
        Path original = source;
        try (var _ = write("PRAGMA page_size=8192; PRAGMA journal_mode=WAL; " + FILL)) {
            source = Files.copy(original, folder.resolve("copy.db"));
            Files.copy(Path.of(original + "-wal"), folder.resolve("copy.db-wal"));
        }
        assertImportHasTheRow();
    }

    @Test
    void cutEmptyAndOtherFilesAreRefused() throws Exception {
        write(FILL).close();
        Files.write(source, Arrays.copyOf(Files.readAllBytes(source), 100_000));
        assertRefused("malformed");
        Files.writeString(source, "");
        assertRefused("no SQLite database");
        Files.writeString(source, FILL);
        assertRefused("no SQLite database");
    }

    @Test
    void damageBelowTheSchemaIsFound() throws Exception {
        write(FILL).close();
        byte[] bytes = Files.readAllBytes(source);
        Arrays.fill(bytes, 3 * 4096, 4 * 4096, (byte) 0);
        Files.write(source, bytes);
        assertRefused("damaged");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "PRAGMA encoding='UTF-16le'; CREATE TABLE t(a) | UTF-16le",
                "CREATE VIRTUAL TABLE f USING fts5(a); CREATE VIRTUAL TABLE old USING fts4(a) | virtual table old"
            })
    void whatACellCannotUseIsRefused(String sql, String reason) throws Exception {
        write(sql).close();
        assertRefused(reason);
    }

    private java.sql.Connection write(String sql) throws SQLException {
        var connection = DriverManager.getConnection("jdbc:sqlite:" + source.toUri());
        try (var statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        }
        return connection;
    }

    private void assertImportHasTheRow() throws IOException {
        Path copy = data.resolve("copy.db");
        files.copyForCell(source, copy);
        Replica pages = new Replica(PageSource.DEFAULT_PAGE_SIZE, Files.readAllBytes(copy));
        try (SqlCell cell = SqlCell.open(Drivers.start(data), "a", pages)) {
            assertThat(cell.value("PRAGMA page_size")).isEqualTo(4096L);
            assertThat(cell.value("SELECT length(a) FROM t WHERE rowid = 7")).isEqualTo(200_000L);
        }
    }

    private void assertRefused(String reason) {
        assertThatThrownBy(() -> files.copyForCell(source, data.resolve("copy.db")))
                .isInstanceOf(CellJException.class)
                .hasMessageContaining(reason);
    }
}
