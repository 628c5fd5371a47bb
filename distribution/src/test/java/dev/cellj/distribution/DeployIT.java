package dev.cellj.distribution;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.fixtures.Eventually;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.attribute.ModuleAttribute;
import java.lang.constant.ModuleDesc;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes the folder of a running {@code cellj serve}. */
class DeployIT {
    private static final Path JACKSONS = Launch.ROOT.resolve("distribution/target/jacksons");
    private static final String TALLY = binding("Tally");

    private static JarContents classes;

    @TempDir
    Path folder;

    private Path plugins;

    @BeforeAll
    static void compile(@TempDir Path scratch) throws IOException {
        classes = JarContents.EMPTY.merging(Workers.jarFolder(Workers.PROBE.resolveSibling("tally"), scratch)
                .resolve("worker.jar"));
    }

    @BeforeEach
    void makeFolder() throws IOException {
        plugins = Files.createDirectory(folder.resolve("plugins"));
    }

    @Test
    void workersComeAndGoWithTheirOwnRoutesLibrariesAndSecrets() throws Exception {
        Path secrets = Files.createDirectories(folder.resolve("secrets/b"));
        try (RunningNode node = serve().with("CELLJ_SECRETS", secrets.getParent())
                .with("CELLJ_REMOVE_AFTER_MS", 0)
                .start()) {
            assertThat(node.get("/a/version").statusCode()).isEqualTo(404);
            JarContents b = worker("b", "b", "'routes': ['127.0.0.1/b/*'], 'secrets': {'required': ['KEY']}")
                    .merging(JACKSONS.resolve("new.jar"));
            put("b.jar", b);
            awaitLog(node, "b.jar is not deployed: Worker 'b' has no value for these secrets: KEY");

            Files.writeString(secrets.resolve("KEY"), "hunter2\n");
            put("a.jar", worker("a", "a", "'routes': ['*/a/*']").merging(JACKSONS.resolve("old.jar")));
            awaitVersion(node, "/a", "a");
            awaitVersion(node, "/b", "b");

            assertThat(node.text("/a/jackson")).startsWith("2.17.");
            assertThat(node.text("/b/jackson")).startsWith("2.22.");
            String onlyInNew = "com.fasterxml.jackson.core.internal.shaded.fdp.v2_22_4.JavaDoubleParser";
            assertThat(node.text("/b/sees?name=" + onlyInNew)).isEqualTo("true");
            assertThat(node.text("/a/sees?name=" + onlyInNew)).isEqualTo("false");
            String onlyInOld = "com.fasterxml.jackson.core.io.doubleparser.JavaDoubleParser";
            assertThat(node.text("/a/sees?name=" + onlyInOld)).isEqualTo("true");
            assertThat(node.text("/b/sees?name=" + onlyInOld)).isEqualTo("false");
            for (String hosts : List.of(
                    "io.helidon.http.Status",
                    "org.sqlite.JDBC",
                    "dev.cellj.core.CellRuntime",
                    "tools.jackson.core.JsonParser")) {
                assertThat(node.texts(2, 1, n -> "/" + "ab".charAt(n) + "/sees?name=" + hosts))
                        .containsOnly("false");
            }

            assertThat(node.text("/b/var?name=KEY")).isEqualTo("hunter2");
            assertThat(node.get("/b/leak?name=KEY").statusCode()).isEqualTo(500);
            assertThat(node.log()).contains("bad key [secret]").doesNotContain("hunter2");

            Files.delete(plugins.resolve("a.jar"));
            awaitLog(node, "Removed Worker 'a'");
            assertThat(node.get("/a/version").statusCode()).isEqualTo(404);
            assertThat(node.text("/b/version")).isEqualTo("b");
        }
    }

    @Test
    void noWayOfReplacingAFileAndNoBrokenFileDisturbsRequests() throws Exception {
        put("tally-1.jar", tally("1", TALLY));
        try (RunningNode node = serve().start();
                Writers writers = new Writers(node, 1)) {
            byte[] whole = tally("2", TALLY).without("tally/App$Late.class").bytes();
            FutureTask<String> draining = start(() -> node.text("/late"));
            await("a request is running", () -> node.text("/waiting").equals("true"));
            Files.write(plugins.resolve("tally-1.jar"), Arrays.copyOf(whole, whole.length / 2));
            awaitLog(node, "tally-1.jar cannot be read as a JAR");
            Files.write(plugins.resolve("tally-1.jar"), whole);
            awaitVersion(node, "", "2");
            assertThat(node.text("/go")).as("the new version has the class").isEqualTo("false");
            assertThat(draining.get()).isEqualTo("1 Late[]");

            Files.delete(plugins.resolve("tally-1.jar"));
            put("other.jar", worker("other", "other", "'routes': ['*/other/*']"));
            awaitVersion(node, "/other", "other");
            put("tally-2.jar", tally("3", TALLY));
            awaitVersion(node, "", "3");

            JarContents next = tally("4", TALLY);
            refuse(
                    node,
                    tally("failing", TALLY),
                    "failed in a static initialiser: java.lang.IllegalStateException: no licence");
            refuse(node, next.with("module-info.class", moduleRequiring("absent")), "Module absent not found");
            refuse(
                    node,
                    next.with("module-info.class", moduleRequiring("java.sql"))
                            .with("javax/sql/Rival.class", new byte[0]),
                    "package javax.sql");
            refuse(node, tally("4", TALLY + ", 'pigeons': []"), "'pigeons' is not a key that CellJ supports");
            refuse(node, tally("4", TALLY + ", 'routes': ['*/other/*']"), "both have the route */other/*");
            refuse(
                    node,
                    tally("4", TALLY)
                            .with("wrangler.jsonc", manifest("tally", TALLY).replace("tally.App", "tally.Cells")),
                    "does not implement dev.cellj.api.Worker");
            put("other.jar", worker("other", "again", "'routes': ['*/other/*']"));
            awaitVersion(node, "/other", "again");

            assertThat(node.text("/version")).isEqualTo("3");
            assertThat(node.log()).containsOnlyOnce("does not implement").doesNotContain("Removed");
            writers.finish();
        }
    }

    @Test
    void migrationsMoveAndEraseCellsOnceAndNothingElseStrandsThem() throws Exception {
        String renamed = "'migrations': [{'tag': 'v1', 'renamed_classes': [{'from': 'Tally', 'to': 'Score'}]}";
        String deleted = renamed + ", {'tag': 'v2', 'deleted_classes': ['Score']}]";
        put("tally-2.jar", tally("1", TALLY));
        try (RunningNode node = serve().start()) {
            assertThat(node.text("/count")).isEqualTo("1");
            refuse(node, tally("2", binding("Score")), "no longer binds the class Tally, which has stored cells");
            swap(node, "2", binding("Score") + ", " + renamed + "]");
            assertThat(node.text("/count")).isEqualTo("2");

            refuse(
                    node,
                    tally("3", deleted)
                            .with("wrangler.jsonc", manifest("tally", deleted).replace("tally.App", "tally.Cells")),
                    "does not implement");
            assertThat(node.text("/count")).isEqualTo("3");
            swap(node, "3", deleted);
            swap(node, "4", TALLY + ", " + deleted);
            assertThat(node.text("/count")).isEqualTo("1");
        }
        put("tally-2.jar", tally("5", deleted));
        serve().run().assertError("no longer binds the class Tally");
        put("tally-2.jar", tally("6", TALLY + ", " + deleted));
        try (RunningNode node = serve().start()) {
            assertThat(node.text("/count")).isEqualTo("2");
        }
    }

    @Test
    void aClassThatIsMadeAnewNeverServesWithoutItsRecord() throws Exception {
        String anew = TALLY
                + ", 'migrations': [{'tag': 'v1', 'deleted_classes': ['Tally'], 'new_sqlite_classes': ['Tally']}]";
        Path record = folder.resolve("data/workers/tally.json");
        byte[] firstRecord;
        put("tally-2.jar", tally("1", TALLY));
        try (RunningNode node = serve().start()) {
            assertThat(node.text("/count")).isEqualTo("1");
            firstRecord = Files.readAllBytes(record);
            Path obstacle = Files.createDirectory(record.resolveSibling("tally.tmp"));
            refuse(node, tally("2", anew), "The classes of Worker 'tally' cannot be recorded");
            assertThat(node.text("/count")).isEqualTo("2");

            Files.delete(obstacle);
            swap(node, "3", anew);
            awaitLog(node, "Erased the cells");
            assertThat(node.text("/count")).isEqualTo("1");
            node.stop();
        }
        Path saved = Files.move(record, folder.resolve("saved"));
        serve().run().assertError("has cells stored as Tally_2", "workers/tally.json");

        // As after a crash just when the version began to serve, and with a manifest that no longer tells.
        Files.write(record, firstRecord);
        Files.move(saved, record.resolveSibling("tally.proposed"));
        put("tally-2.jar", tally("4", TALLY));
        try (RunningNode node = serve().start()) {
            assertThat(node.text("/count")).isEqualTo("2");
        }
    }

    @Test
    void aPrivateServiceNeverTakesThePublicPort() throws Exception {
        put("hidden.jar", worker("hidden", "hidden", "'routes': []"));
        put("inner.jar", worker("inner", "inner", TALLY));
        put(
                "outer.jar",
                worker(
                        "outer",
                        "outer",
                        "'routes': ['*/outer/*'], 'services': [{'binding': 'INNER', 'service': 'inner'}]"));
        try (RunningNode node = serve().with("CELLJ_REMOVE_AFTER_MS", 0).start()) {
            assertThat(node.text("/outer/version")).isEqualTo("outer");
            assertThat(node.get("/version").statusCode()).isEqualTo(404);

            Files.delete(plugins.resolve("outer.jar"));
            awaitLog(node, "Removed Worker 'outer'");
            assertThat(node.get("/version").statusCode()).isEqualTo(404);
        }
    }

    @Test
    void twoHundredSwapsUnderLoadFailNoRequestLoseNoWriteAndLeakNothing() throws Exception {
        put("tally-2.jar", tally("0", TALLY));
        CompletableFuture<String> heard = new CompletableFuture<>();
        try (RunningNode node = serve().start();
                HttpClient client = HttpClient.newHttpClient()) {
            WebSocket socket = client.newWebSocketBuilder()
                    .buildAsync(
                            URI.create("ws://" + node.address().getAuthority() + "/socket?name=0"),
                            new WebSocket.Listener() {
                                @Override
                                public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
                                    heard.complete(text.toString());
                                    return heard;
                                }
                            })
                    .get();
            try (Writers writers = new Writers(node, 8)) {
                Usage warm = swapAndMeasure(node, 1, 40);
                Usage after = swapAndMeasure(node, 41, 200);
                writers.finish();

                assertThat(after.descriptors()).isLessThan(warm.descriptors() + 16);
                assertThat(after.metaspaceBytes()).isLessThan(warm.metaspaceBytes() + (1 << 20));
                socket.sendText("version", true).get();
                assertThat(heard.get()).isEqualTo("200");
                assertThat(node.log()).doesNotContain("WARNING", "SEVERE");
            } finally {
                socket.abort();
            }
        }
    }

    private Usage swapAndMeasure(RunningNode node, int first, int last) throws Exception {
        for (int version = first; version <= last; version++) {
            swap(node, Integer.toString(version), TALLY);
        }
        await("the old class loaders are collected", () -> node.text("/loaders").equals("1"));
        return new Usage(Long.parseLong(node.text("/metaspace")), Long.parseLong(node.text("/descriptors")));
    }

    private Launch serve() {
        return Launch.serve(plugins, folder.resolve("data"))
                .with("CELLJ_WATCH_MS", 3)
                .with("CELLJ_REMOVE_AFTER_MS", 60_000);
    }

    private void swap(RunningNode node, String version, String keys) throws IOException {
        put("tally-2.jar", tally(version, keys));
        awaitVersion(node, "", version);
    }

    private void refuse(RunningNode node, JarContents jar, String cause) throws IOException {
        put("tally-2.jar", jar);
        awaitLog(node, cause);
    }

    private void put(String name, JarContents jar) throws IOException {
        Files.move(Files.write(plugins.resolve(".copy.jar"), jar.bytes()), plugins.resolve(name), ATOMIC_MOVE);
    }

    private static JarContents tally(String version, String keys) {
        return worker("tally", version, keys);
    }

    private static JarContents worker(String name, String version, String keys) {
        return classes.with("version", version).with("wrangler.jsonc", manifest(name, keys));
    }

    private static String manifest(String name, String keys) {
        return "{'name': '%s', 'main': 'tally.App', %s}".formatted(name, keys).replace('\'', '"');
    }

    private static String binding(String className) {
        return "'durable_objects': {'bindings': [{'name': 'TALLY', 'class_name': 'tally.Cells$" + className + "'}]}";
    }

    private static byte[] moduleRequiring(String module) {
        return ClassFile.of()
                .buildModule(ModuleAttribute.of(
                        ModuleDesc.of("tally"),
                        tally -> tally.requires(ModuleDesc.of("java.base"), ClassFile.ACC_MANDATED, null)
                                .requires(ModuleDesc.of(module), 0, null)));
    }

    private static void awaitVersion(RunningNode node, String route, String version) {
        try {
            await(
                    "version " + version + " serves",
                    () -> node.get(route + "/version").body().equals(version));
        } catch (AssertionError e) {
            throw new AssertionError(node.log(), e);
        }
    }

    private static void awaitLog(RunningNode node, String part) {
        try {
            Eventually.await("the log has " + part, () -> node.log().contains(part));
        } catch (AssertionError e) {
            throw new AssertionError(node.log(), e);
        }
    }

    private static void await(String what, Callable<Boolean> condition) {
        Eventually.await(what, () -> {
            try {
                return condition.call();
            } catch (Exception e) {
                throw new AssertionError(e);
            }
        });
    }

    private static <T> FutureTask<T> start(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread.startVirtualThread(task);
        return task;
    }

    private record Usage(long metaspaceBytes, long descriptors) {}

    /** Clients that each count in a cell of their own, and fail unless every answer is the one before plus one. */
    private static final class Writers implements AutoCloseable {
        private final AtomicBoolean done = new AtomicBoolean();
        private final List<FutureTask<Long>> clients;

        Writers(RunningNode node, int count) {
            clients = Stream.iterate(0, cell -> cell + 1)
                    .limit(count)
                    .map(cell -> start(() -> {
                        long writes = 0;
                        while (!done.get()) {
                            assertThat(node.text("/count?name=" + cell)).isEqualTo(Long.toString(++writes));
                        }
                        return writes;
                    }))
                    .toList();
        }

        void finish() throws Exception {
            close();
            for (FutureTask<Long> client : clients) {
                assertThat(client.get()).isPositive();
            }
        }

        @Override
        public void close() {
            done.set(true);
        }
    }
}
