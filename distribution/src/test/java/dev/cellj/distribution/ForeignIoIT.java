package dev.cellj.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.cellj.fixtures.Eventually;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A cell inserts a row and then calls a mock bank, while a plugin holds the row's proof back. */
class ForeignIoIT {
    private static final List<String> CLIENTS = List.of("HttpClient", "HttpURLConnection", "OkHttp");
    private static final String PROOFS = "/.well-known/cellj/plugins/proofs/";
    private static final AtomicInteger payments = new AtomicInteger();

    private static Path plugins;
    private static HttpServer bank;

    @TempDir
    Path data;

    @BeforeAll
    static void prepare(@TempDir Path folder) throws Exception {
        plugins = Files.createDirectory(folder.resolve("plugins"));
        List<Path> okHttp = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .filter(jar -> jar.getFileName().toString().matches("(okhttp|okio-jvm|kotlin-stdlib)-\\d.*"))
                .toList();
        MergedJar.build(Workers.PROBE.resolveSibling("payer"), okHttp, plugins.resolve("payer.jar"));
        PluginsIT.addHeldPlugin(plugins);
        bank = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", exchange -> {
            payments.incrementAndGet();
            exchange.sendResponseHeaders(200, 4);
            exchange.getResponseBody().write("paid".getBytes(UTF_8));
            exchange.close();
        });
        bank.start();
    }

    @AfterAll
    static void stop() {
        bank.stop(0);
    }

    @Test
    void nothingIsSentUntilTheRowIsDurable() throws Exception {
        try (RunningNode node = start(Launch.HOME.resolve("bin/cellj"))) {
            for (String client : CLIENTS) {
                assertThat(sentWhileHeld(node, client))
                        .as(client + " on a new connection")
                        .isZero();
                assertThat(sentWhileHeld(node, client))
                        .as(client + " on a kept connection")
                        .isZero();
            }
            int before = payments.get();
            assertThat(node.text("/transaction" + query("HttpClient"))).isEqualTo("IN_TRANSACTION");
            assertThat(payments).hasValue(before);
        }
    }

    @Test
    void withoutTheAgentEveryClientOutrunsTheProof(@TempDir Path folder) throws Exception {
        try (RunningNode node = start(launcherWithoutAgent(folder))) {
            for (String client : CLIENTS) {
                assertThat(sentWhileHeld(node, client)).as(client).isOne();
            }
        }
    }

    private RunningNode start(Path launcher) throws Exception {
        RunningNode node = Launch.through(launcher, "serve", "--plugins", plugins, "--data", data, "--port", 0)
                .with("CELLJ_DURABILITY", "held")
                .start();
        // The cell's first commits must not be among those that are held.
        node.get("/?client=none&bank=none");
        return node;
    }

    /** Counts what the bank sees before the proof. It must have seen one payment after it. */
    private static int sentWhileHeld(RunningNode node, String client) throws Exception {
        int before = payments.get();
        node.text(PROOFS + "hold");
        FutureTask<String> reply = new FutureTask<>(() -> node.text("/" + query(client)));
        Thread.startVirtualThread(reply);
        Eventually.await("the cell has sent, or waits at the gate", () -> payments.get() > before || waits(node));
        int early = payments.get() - before;
        node.text(PROOFS + "release");
        assertThat(reply.get()).isEqualTo("paid");
        assertThat(payments).hasValue(before + 1);
        return early;
    }

    private static boolean waits(RunningNode node) {
        try {
            return Boolean.parseBoolean(node.text("/waiting"));
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private static String query(String client) {
        return "?client=" + client + "&bank=http://127.0.0.1:"
                + bank.getAddress().getPort();
    }

    private static Path launcherWithoutAgent(Path folder) throws IOException {
        Path launcher = Files.copy(Launch.HOME.resolve("bin/cellj"), folder.resolve("cellj"));
        String script = Files.readString(launcher)
                .replaceFirst("-javaagent:\\S+", "")
                .replaceFirst("(?m)^home=.*", Matcher.quoteReplacement("home='" + Launch.HOME + "'"));
        return Files.writeString(launcher, script);
    }
}
