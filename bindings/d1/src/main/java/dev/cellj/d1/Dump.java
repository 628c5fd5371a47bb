package dev.cellj.d1;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.Body;
import dev.cellj.api.Cursor;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Row;
import dev.cellj.api.Sql;
import dev.cellj.api.SqlException;
import dev.cellj.spi.binding.PluginEnv;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a database as SQL that makes it again, in one turn, so as it was at one moment. */
final class Dump {
    private static final String NOT_INTERNAL =
            "name NOT LIKE 'sqlite\\_%' ESCAPE '\\' AND name NOT LIKE '\\_cf\\_%' ESCAPE '\\'";
    private static final String TABLES = """
            SELECT name, list.type, list.wr without_rowid, sql FROM sqlite_schema JOIN pragma_table_list list USING (name)
            WHERE sqlite_schema.type = 'table' AND list.type <> 'shadow' AND %s ORDER BY sqlite_schema.rowid""".replace("%s", NOT_INTERNAL);
    private static final Pattern FULL_TEXT = Pattern.compile("(?is).*\\bUSING\\s+fts5\\s*\\(.*");
    private static final Pattern FULL_TEXT_CONTENT = Pattern.compile("(?i)[(,]\\s*content\\s*=\\s*(''|\"\"|[,)])?");

    private final Sql sql;
    private final Writer out;

    private Dump(Sql sql, Writer out) {
        this.sql = sql;
        this.out = out;
    }

    /** The dump, from a temporary file, so that the database does not wait for its reader. */
    static Body spool(Sql sql, PluginEnv env) throws IOException {
        Path path = Files.createTempFile(env.host().dataFolder(), ".spool", "");
        FileChannel file = FileChannel.open(
                path, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
        try {
            Writer out = new BufferedWriter(Channels.newWriter(file, UTF_8));
            new Dump(sql, out).write();
            out.flush();
            return env.arriving(Channels.newInputStream(file.position(0)), file.size());
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    private void write() throws IOException {
        statement("PRAGMA foreign_keys=OFF");
        statement("BEGIN TRANSACTION");
        List<Table> tables = sql.exec(TABLES).toList(Table.class);
        for (Table table : tables) {
            statement(table.sql);
            if (!table.type.equals("virtual")) {
                rows(table.name, columnsOf(table));
            }
        }
        if (sql.exec(
                        "SELECT 1 FROM sqlite_schema WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%' AND EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'sqlite_sequence')")
                .first()
                .isPresent()) {
            sequences();
        }
        // Triggers come after the rows, so that loading fires none.
        for (String definition : sql.exec("SELECT sql FROM sqlite_schema WHERE type <> 'table' AND sql NOT NULL AND "
                        + NOT_INTERNAL + " ORDER BY rowid")
                .toList(String.class)) {
            statement(definition);
        }
        for (Table table : tables) {
            if (table.type.equals("virtual") && FULL_TEXT.matcher(table.sql).matches()) {
                fullText(table);
            }
        }
        statement("COMMIT");
    }

    /** Row by row, so that those of other tables in the database that is loaded into stay. */
    private void sequences() throws IOException {
        for (Row row : sql.exec("SELECT name, seq FROM sqlite_sequence WHERE " + NOT_INTERNAL)
                .toList()) {
            statement("DELETE FROM sqlite_sequence WHERE name = " + Literals.of(row.get(0)));
            statement("INSERT INTO sqlite_sequence VALUES(" + Literals.of(row.get(0)) + "," + Literals.of(row.get(1))
                    + ")");
        }
    }

    /** The index's own tables cannot be written to, so it is built again from its content. */
    private void fullText(Table table) throws IOException {
        String name = Literals.name(table.name);
        for (Row setting : sql.exec(
                        "SELECT k, v FROM " + Literals.name(table.name + "_config") + " WHERE k <> 'version'")
                .toList()) {
            statement("INSERT INTO %s(%s,rank) VALUES(%s,%s)"
                    .formatted(name, name, Literals.of(setting.get(0)), Literals.of(setting.get(1))));
        }
        Matcher content = FULL_TEXT_CONTENT.matcher(table.sql);
        if (!content.find()) {
            rows(table.name, columnsOf(table));
        } else if (content.group(1) == null) {
            statement("INSERT INTO %s(%s) VALUES('rebuild')".formatted(name, name));
        } else {
            throw new SqlException(
                    ErrorCode.UNSUPPORTED,
                    "The full-text table " + table.name
                            + " keeps no content, so SQL cannot make it again. Copy the database with 'cellj cell export'.");
        }
    }

    /** Those that are stored, and the row id if no column is its alias. */
    private List<String> columnsOf(Table table) {
        List<Row> columns = sql.exec("SELECT name, hidden, pk FROM pragma_table_xinfo(?)", table.name)
                .toList();
        List<String> names = new ArrayList<>();
        boolean hasAlias = columns.stream().anyMatch(column -> column.getInt("pk") > 0)
                && sql.exec("SELECT 1 FROM pragma_index_list(?) WHERE origin = 'pk'", table.name)
                        .first()
                        .isEmpty();
        if (!table.withoutRowid && !hasAlias) {
            Stream.of("rowid", "_rowid_", "oid")
                    .filter(id -> columns.stream()
                            .noneMatch(column -> column.getString("name").equalsIgnoreCase(id)))
                    .limit(1)
                    .forEach(names::add);
        }
        columns.stream()
                .filter(column -> column.getInt("hidden") == 0)
                .forEach(column -> names.add(Literals.name(column.getString("name"))));
        return names;
    }

    private void rows(String table, List<String> columns) throws IOException {
        String from = " FROM " + Literals.name(table) + " NOT INDEXED";
        String insert = "INSERT INTO " + Literals.name(table) + "(" + String.join(",", columns) + ") VALUES(";
        RawRows raw = new RawRows(columns.stream()
                .map(column -> "CAST(" + column + " AS BLOB)")
                .collect(Collectors.joining(",", "SELECT ", from)));
        long number = 0;
        for (Row row : sql.exec("SELECT " + String.join(",", columns) + from)) {
            StringJoiner values = new StringJoiner(",", insert, ")");
            for (int i = 0; i < columns.size(); i++) {
                // Bytes that are not UTF-8 have been read as this character.
                values.add(
                        row.get(i) instanceof String text && text.indexOf('\uFFFD') >= 0
                                ? Literals.ofText(raw.at(number).getBytes(i))
                                : Literals.of(row.get(i)));
            }
            statement(values.toString());
            number++;
        }
        raw.close();
    }

    private void statement(String text) throws IOException {
        // A definition keeps a comment at its end, which would swallow the semicolon.
        out.append(text)
                .append(
                        text.startsWith("CREATE") && text.indexOf("--", text.lastIndexOf('\n') + 1) >= 0
                                ? "\n;\n"
                                : ";\n");
    }

    private record Table(String name, String type, boolean withoutRowid, String sql) {}

    /** The same rows as bytes, which are read only as far as they are needed. */
    private final class RawRows {
        private final String query;
        private @Nullable Cursor cursor;
        private @Nullable Row current;
        private long currentNumber = -1;

        RawRows(String query) {
            this.query = query;
        }

        Row at(long number) {
            cursor = cursor == null ? sql.exec(query) : cursor;
            for (Iterator<Row> rows = cursor.iterator(); currentNumber < number; currentNumber++) {
                current = rows.next();
            }
            return Objects.requireNonNull(current);
        }

        void close() {
            if (cursor != null) {
                var _ = cursor.first();
            }
        }
    }
}
