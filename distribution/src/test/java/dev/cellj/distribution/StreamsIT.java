package dev.cellj.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.cellj.fixtures.Eventually;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** WebSockets, server-sent events and very large bodies, through a node with a small heap. */
@Timeout(180)
class StreamsIT {
    private static final int GIBIBYTE_BLOCKS = 1024;
    private static final Duration LONGER_THAN_EVICTION = Duration.ofSeconds(3);

    private static RunningNode node;
    private static HttpClient client;

    @BeforeAll
    static void start(@TempDir Path data) throws IOException {
        client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        node = Launch.dev(Workers.LOBBY, data)
                .with("CELLJ_IDLE_EVICT_S", 1)
                .with("CELLJ_JAVA_OPTS", Launch.QUICK_START + " -Xmx256m")
                .start();
    }

    @AfterAll
    static void stop() throws Exception {
        try (RunningNode stopping = node) {
            Guest last = join("stop", "zoe");
            stopping.stop();
            assertThat(last.next()).startsWith("closed 1012");
        } finally {
            client.shutdownNow();
        }
    }

    @Test
    void aSocketOutlivesItsCellAndWakesItWithTagsAndAttachment() throws Exception {
        Guest ann = join("sleep", "ann");
        String first = ann.ask("instance");
        do {
            // Any request would keep the cell awake, so all there is to do is to hear nothing.
            assertThat(ann.heard.poll(LONGER_THAN_EVICTION.toSeconds(), SECONDS))
                    .isNull();
        } while (ann.ask("instance").equals(first));
        assertThat(ann.ask("who")).isEqualTo("[guest] ann");
    }

    @Test
    void aClientThatStopsReadingIsCutWhileTheOthersGetEveryBroadcast() throws Exception {
        List<Guest> readers = List.of(join("crowd", "ann"), join("crowd", "bob"));
        client.newWebSocketBuilder()
                .buildAsync(socketUri("/join?cell=crowd&user=deaf"), new WebSocket.Listener() {
                    @Override
                    public void onOpen(WebSocket socket) {
                        // Asks for no messages.
                    }
                })
                .join();
        String reached = "3";
        for (int n = 0; reached.equals("3"); n++) {
            assertThat(n).as("quarters of a mebibyte sent").isLessThan(256);
            String news = n + "x".repeat(256 << 10);
            reached = node.post("/broadcast?cell=crowd", BodyPublishers.ofString(news))
                    .body();
            for (Guest reader : readers) {
                assertThat(reader.next()).isEqualTo(news);
            }
        }
        assertThat(reached).isEqualTo("2");
        awaitEnded("crowd", "deaf 1006");
    }

    @Test
    void aHandlerThatThrowsClosesWithAFixedReason() throws Exception {
        assertThat(join("throw", "ann").ask("throw")).isEqualTo("closed 1011 Internal error");
        Eventually.await("the cause is logged", () -> node.log().contains("confidential"));
    }

    @Test
    void aCellDialsAnotherThroughTheNetwork() throws Exception {
        String far = URLEncoder.encode(socketUri("/join?cell=far&user=relay").toString(), UTF_8);
        Guest ann = new Guest("/relay?cell=near&to=" + far);
        assertThat(ann.ask("who")).isEqualTo("[guest] relay");
        ann.socket.sendClose(1000, "").join();
        awaitEnded("far", "relay 4000");
    }

    @Test
    void anEventStreamEndsWhenItsClientLeaves() throws Exception {
        try (InputStream events = open("/events?cell=events")) {
            assertThat(events.readNBytes(15)).asString(UTF_8).isEqualTo("data: welcome\n\n");
            assertThat(node.text("/ended?cell=events")).isEmpty();
        }
        awaitEnded("events", "events");
    }

    @Test
    void aGibibytePassesThroughACellEachWay() throws Exception {
        CRC32C checksum = new CRC32C();
        gibibyte().forEach(checksum::update);
        String expected = (1 << 30) + " " + checksum.getValue();
        assertThat(node.post(
                                "/upload?cell=big",
                                BodyPublishers.ofByteArrays(() -> gibibyte().iterator()))
                        .body())
                .isEqualTo(expected);
        assertThat(summary(open("/download?cell=big&mib=" + GIBIBYTE_BLOCKS))).isEqualTo(expected);
    }

    /** What the cell's download holds. */
    private static Stream<byte[]> gibibyte() {
        byte[] block = new byte[1 << 20];
        new Random(1).nextBytes(block);
        return IntStream.range(0, GIBIBYTE_BLOCKS)
                .mapToObj(n -> ByteBuffer.wrap(block.clone()).putInt(n).array());
    }

    private static String summary(InputStream content) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(content, new CRC32C())) {
            return in.transferTo(OutputStream.nullOutputStream()) + " "
                    + in.getChecksum().getValue();
        }
    }

    private static InputStream open(String path) throws IOException, InterruptedException {
        return client.send(HttpRequest.newBuilder(node.address().resolve(path)).build(), BodyHandlers.ofInputStream())
                .body();
    }

    private static void awaitEnded(String cell, String how) {
        Eventually.await(
                "the cell notes " + how, () -> how.equals(assertDoesNotThrow(() -> node.text("/ended?cell=" + cell))));
    }

    private static Guest join(String cell, String user) {
        return new Guest("/join?cell=" + cell + "&user=" + user);
    }

    private static URI socketUri(String path) {
        return URI.create("ws://" + node.address().getAuthority() + path);
    }

    private static final class Guest implements WebSocket.Listener {
        private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();
        private final StringBuilder message = new StringBuilder();
        private final WebSocket socket;

        Guest(String path) {
            socket = client.newWebSocketBuilder()
                    .buildAsync(socketUri(path), this)
                    .join();
        }

        String ask(String text) throws InterruptedException {
            socket.sendText(text, true).join();
            return next();
        }

        String next() throws InterruptedException {
            return heard.poll(60, SECONDS);
        }

        @Override
        public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
            message.append(part);
            if (last) {
                heard.add(message.toString());
                message.setLength(0);
            }
            from.request(1);
            return null;
        }

        @Override
        public CompletionStage<?> onClose(WebSocket from, int code, String reason) {
            heard.add("closed " + code + " " + reason);
            return null;
        }
    }
}
