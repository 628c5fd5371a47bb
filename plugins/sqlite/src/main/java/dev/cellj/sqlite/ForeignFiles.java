package dev.cellj.sqlite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.Host;
import dev.cellj.spi.page.PageSource;
import dev.cellj.spi.sql.SqliteFiles;
import dev.cellj.sqlite.ffi.NativeLibrary;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.regex.Pattern;
import org.sqlite.SQLiteConfig;

/** Reads other programs' files through SQLite's own file system, which knows their locks, journals and logs. */
final class ForeignFiles implements SqliteFiles {
    private static final String MAGIC = "SQLite format 3\0";
    private static final int READ_VERSION_OFFSET = 19;
    private static final int WRITE_AHEAD_LOG = 2;
    private static final Pattern AVAILABLE_MODULE =
            Pattern.compile("(?i)\\bUSING\\W+(" + String.join("|", Authorizer.MODULES) + ")\\b");

    ForeignFiles(Host host) {
        NativeLibrary.load(host.dataFolder().resolve("native"));
    }

    @Override
    public void copyForCell(Path source, Path target) throws IOException {
        Path readable = isClosedWalDatabase(source) ? Files.copy(source, Path.of(target + ".source")) : source;
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        try (var database = config.createConnection("jdbc:sqlite:" + readable.toUri());
                var statement = database.createStatement()) {
            check(source, statement);
            statement.execute("PRAGMA page_size=" + PageSource.DEFAULT_PAGE_SIZE);
            try (PreparedStatement vacuum = database.prepareStatement("VACUUM INTO ?")) {
                vacuum.setString(1, target.toAbsolutePath().toString());
                vacuum.execute();
            }
        } catch (SQLException e) {
            throw refusal(source, e.getMessage() + ".");
        }
    }

    /** Even reading such a database makes -wal and -shm files beside it, in a folder that may be read-only. */
    private static boolean isClosedWalDatabase(Path source) throws IOException {
        Path file = source.toRealPath();
        byte[] header;
        try (InputStream in = Files.newInputStream(file)) {
            header = in.readNBytes(READ_VERSION_OFFSET + 1);
        }
        if (header.length <= READ_VERSION_OFFSET || !new String(header, ISO_8859_1).startsWith(MAGIC)) {
            throw refusal(source, "it is no SQLite database. To run a file of SQL, use 'cellj cell sql --file'.");
        }
        return header[READ_VERSION_OFFSET] == WRITE_AHEAD_LOG && Files.notExists(Path.of(file + "-wal"));
    }

    private static void check(Path source, java.sql.Statement statement) throws SQLException {
        String verdict = text(statement, "PRAGMA integrity_check(1)");
        if (!verdict.equals("ok")) {
            throw refusal(source, "it is damaged (" + verdict.replace('\n', ' ') + "). Try .recover in sqlite3.");
        }
        String encoding = text(statement, "PRAGMA encoding");
        if (!encoding.equals("UTF-8")) {
            throw refusal(
                    source, "its text is " + encoding + ", and a cell's is UTF-8. Load its .dump into a new file.");
        }
        try (ResultSet tables =
                statement.executeQuery("SELECT name, sql FROM sqlite_schema WHERE sql LIKE 'CREATE VIRTUAL TABLE%'")) {
            while (tables.next()) {
                if (!AVAILABLE_MODULE.matcher(tables.getString("sql")).find()) {
                    throw refusal(
                            source,
                            "its virtual table " + tables.getString("name") + " is not FTS5. Drop that table first.");
                }
            }
        }
    }

    private static String text(java.sql.Statement statement, String sql) throws SQLException {
        try (ResultSet row = statement.executeQuery(sql)) {
            row.next();
            return row.getString(1);
        }
    }

    private static CellJException refusal(Path source, String reason) {
        return new CellJException(ErrorCode.BAD_REQUEST, source + " cannot be imported: " + reason);
    }
}
