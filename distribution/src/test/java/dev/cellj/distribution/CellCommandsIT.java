package dev.cellj.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.fixtures.Eventually;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every command starts a JVM, so the tests share a running node, each with cells of its own. */
class CellCommandsIT {
    private static final String CLASS = "MemosCell";

    @TempDir
    static Path shared;

    private static Path plugins;
    private static Path running;
    private static RunningNode node;

    @TempDir
    Path files;

    @BeforeAll
    static void startNode() throws Exception {
        plugins = Workers.jarFolder(Workers.PROBE.resolveSibling("memos"), shared);
        running = shared.resolve("running");
        node = Launch.serve(plugins, running).start();
    }

    @AfterAll
    static void stopNode() throws Exception {
        try (RunningNode stopping = node) {
            stopping.stop();
        }
        assertThat(running.resolve("node.operator")).doesNotExist();
    }

    @Test
    void sqlIsOneTransactionWithExactValuesAndTheNextInstanceSeesIt() throws Exception {
        assertThat(node.text("/?name=sql")).isEqualTo("0");
        cell(running, "sql", CLASS, "sql", "INSERT INTO memos VALUES (1); SELECT nonsense")
                .assertError("nonsense");
        Path script = Files.writeString(files.resolve("saved.sql"), """
                \uFEFFINSERT INTO memos VALUES (9223372036854775807), (x'00ff'),
                ('é' || char(27, 155)), (NULL), (5);
                SELECT * FROM memos;
                -- The end.
                """.replace("\n", "\r\n"));
        Child.Exit exit = ok(running, "sql", CLASS, "sql", "--file", script, "--json", "--limit", 4);
        assertThat(exit.out()).isEqualTo("""
                {"columns":["body"],"rows":[[9223372036854775807],[{"base64":"AP8="}],["é\\u001B\\u009b"],[null]],\
                "truncated":true,"rowsWritten":5}
                """);
        assertThat(exit.err()).contains("Rows written: 5", "first 4 rows").doesNotContain("busy");
        assertThat(node.text("/?name=sql")).isEqualTo("5");
    }

    @Test
    void importOverALiveCellNeedsForceAndIsUndoneByItsBookmark() throws Exception {
        node.text("/?name=import");
        Path file = files.resolve("large.db");
        execute(file, "CREATE TABLE memos AS SELECT randomblob(1000000) AS body FROM (VALUES (1), (2), (3))");
        Launch.cellj("cell", "import", CLASS, "import", file, "--data", running)
                .with("CELLJ_FORCE", true)
                .run()
                .assertError("--force");
        String undo =
                ok(running, "import", CLASS, "import", file, "--force").out().strip();
        assertThat(node.text("/?name=import")).isEqualTo("3");
        Path exported = files.resolve("exported.db");
        ok(running, "export", CLASS, "import", "-o", exported);
        String bodies = "SELECT group_concat(hex(substr(body, -8))) FROM memos";
        assertThat(value(exported, bodies)).isEqualTo(value(file, bodies));
        assertThat(value(exported, "PRAGMA integrity_check")).isEqualTo("ok");
        cell(running, "export", CLASS, "import", "-o", file).assertError("large.db exists");
        ok(running, "restore", CLASS, "import", "--bookmark", undo);
        assertThat(node.text("/?name=import")).isEqualTo("0");
    }

    @Test
    void deletedCellIsUnknownAndItsAlarmsGo() throws Exception {
        node.text("/remind?name=doomed");
        assertThat(ok(running, "alarms", CLASS).out()).isEqualTo("""
                cell    kind   timer  due                   failedAt  error
                doomed  alarm  NULL   2100-01-01T00:00:00Z  NULL      NULL
                doomed  timer  tidy   2101-01-01T00:00:00Z  NULL      NULL
                """);
        cell(running, "delete", CLASS, "doomed").assertError("--force");
        ok(running, "delete", CLASS, "doomed", "--force");
        cell(running, "sql", CLASS, "doomed", "CREATE TABLE t(a)").assertError("no cell MemosCell 'doomed'");
        assertThat(ok(running, "alarms", CLASS, "--json").out()).isEqualTo("[]\n");
    }

    @Test
    void operatorRoutesNeedTheTokenAndAreNotOnThePublicPort() throws Exception {
        Path file = running.resolve("node.operator");
        Eventually.await("the operator's port opens", () -> Files.exists(file));
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        List<String> contact = Files.readAllLines(file);
        URI operator = URI.create(contact.getFirst());
        assertThat(operator.getHost()).isEqualTo("127.0.0.1");
        assertThat(statusOfList(operator, "none")).isEqualTo(401);
        assertThat(statusOfList(operator, "Bearer " + contact.getLast().substring(1)))
                .isEqualTo(401);
        assertThat(statusOfList(operator, "Bearer " + contact.getLast())).isEqualTo(422);
        assertThat(statusOfList(node.address(), "Bearer " + contact.getLast())).isEqualTo(404);
    }

    @Test
    void crashedNodesFolderIsWorkedOnDirectlyAndItsOldPortIsLeftAlone(@TempDir Path data) throws Exception {
        Path stale = data.resolve("node.operator");
        try (RunningNode crashed = Launch.serve(plugins, data).start()) {
            crashed.text("/?name=a");
            crashed.text("/?name=b%1B");
            Eventually.await("the operator's port opens", () -> Files.exists(stale));
        }
        try (ServerSocketChannel stranger = ServerSocketChannel.open()) {
            stranger.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                    .configureBlocking(false);
            Files.writeString(stale, "http://127.0.0.1:" + stranger.socket().getLocalPort() + "\ntoken\n");
            Child.Exit first = ok(data, "list", "--limit", 1);
            String after = first.err().substring(first.err().indexOf(CLASS)).strip();
            assertThat(first.out() + ok(data, "list", CLASS, "--after", after).out())
                    .hasLineCount(4)
                    .contains("MemosCell  a  ", "MemosCell  b\\u001b  ");
            assertThat(stranger.accept()).isNull();
        }

        ok(data, "sql", CLASS, "a", "INSERT INTO memos VALUES ('kept')");
        Instant beforeTheMistake = Instant.now();
        ok(data, "sql", CLASS, "a", "DROP TABLE memos");
        ok(data, "restore", CLASS, "a", "--at", beforeTheMistake);
        Path exported = files.resolve("a.db");
        ok(data, "export", CLASS, "a", "-o", exported);
        ok(data, "import", CLASS, "copy", exported, "--worker", "memos");
        ok(data, "delete", CLASS, "a", "--force");
        cell(data, "bookmark", CLASS, "a").assertError("no cell MemosCell 'a'");
        try (RunningNode restarted = Launch.serve(plugins, data).start()) {
            assertThat(restarted.text("/?name=copy")).isEqualTo("1");
            assertThat(restarted.text("/?name=a")).isEqualTo("0");
            String id = ok(data, "list", "--json").out().replaceAll("(?s).*\"copy\",\"id\":\"(\\w+)\".*", "$1");
            assertThat(ok(data, "sql", CLASS, "--id", id, "SELECT body, x'01' AS b FROM memos")
                            .out())
                    .isEqualTo("body  b\nkept  x'01'\n");
        }
    }

    @Test
    void folderThatIsNoDataFolderIsLeftAsItIs() throws Exception {
        cell(files, "list").assertError("no data folder");
        assertThat(files).isEmptyDirectory();
    }

    private static Child.Exit cell(Path data, Object... arguments) throws Exception {
        return Launch.cellj(Stream.of(List.of("cell"), List.of(arguments), List.of("--data", data))
                        .flatMap(List::stream)
                        .toArray())
                .run();
    }

    private static Child.Exit ok(Path data, Object... arguments) throws Exception {
        Child.Exit exit = cell(data, arguments);
        assertThat(exit.code()).as(exit::err).isZero();
        return exit;
    }

    /** The body is empty, which the operator's route answers with a failure of its own. */
    private static int statusOfList(URI server, String authorization) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(server.resolve("/cells/list"))
                .header("Authorization", authorization)
                .POST(BodyPublishers.noBody())
                .build();
        try (HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            return client.send(request, BodyHandlers.discarding()).statusCode();
        }
    }

    private static void execute(Path database, String sql) throws Exception {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + database);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static String value(Path database, String sql) throws Exception {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + database);
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(sql)) {
            return row.getString(1);
        }
    }
}
