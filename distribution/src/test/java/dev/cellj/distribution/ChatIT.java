package dev.cellj.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cellj.distribution.Browser.Tab;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 3, unit = TimeUnit.MINUTES)
class ChatIT {
    private static final String MARKUP = "<img src=x onerror=\"document.title='run'\"> &amp; <b>bold</b>";

    @TempDir
    Path data;

    @Test
    void peopleInARoomSeeEachOtherAndItsHistoryOutlivesTheServer() throws Exception {
        // Rooms hibernate whenever the test pauses for a second.
        Launch chat = Launch.dev(Workers.CHAT, data).with("CELLJ_IDLE_EVICT_S", 1);
        try (Browser browser = new Browser();
                RunningNode node = chat.start()) {
            Tab ada = join(browser, node, "/", "Ada");
            Tab bo = join(browser, node, "/rooms/lobby", "<i>Bo</i>");
            ada.awaitTexts("#people li", "<i>Bo</i>", "Ada");
            bo.awaitTexts("#people li", "<i>Bo</i>", "Ada");

            ada.enter("#say input", "ping");
            bo.awaitTexts(".text", "ping");
            bo.enter("#say input", MARKUP);
            ada.awaitTexts(".text", "ping", MARKUP);
            ada.awaitTexts(".author", "Ada", "<i>Bo</i>");
            assertThat(ada.texts("#messages :is(img, b, i), #people i")).isEmpty();

            Tab cy = join(browser, node, "/rooms/ideas", "Cy");
            cy.enter("#say input", "elsewhere");
            cy.awaitTexts(".text", "elsewhere");
            cy.awaitTexts("#people li", "Cy");

            bo.close();
            ada.awaitTexts("#people li", "Ada");
            ada.reload();
            ada.awaitTexts(".text", "ping", MARKUP);
            assertThat(node.log()).isEmpty();

            node.kill();
            ada.awaitTexts("#status", "Reconnecting…");
            try (RunningNode restarted =
                    chat.with("CELLJ_PORT", node.address().getPort()).start()) {
                ada.awaitTexts("#status", "Connected");
                ada.enter("#say input", "back");
                join(browser, restarted, "/", "Di").awaitTexts(".text", "ping", MARKUP, "back");
                assertThat(restarted.log()).isEmpty();
            }
        }
    }

    @Test
    void aRoomBoundsItsHistoryAndEachSocketsMessages() throws Exception {
        try (Browser browser = new Browser();
                RunningNode node = Launch.dev(Workers.CHAT, data).start()) {
            Tab ada = join(browser, node, "/", "Ada");
            // Sends on a socket of its own, and gives every frame up to the close that a bad last command brings.
            String send = """
                    const [commands] = arguments, frames = [];
                    const socket = new WebSocket(`ws://${location.host}/rooms/lobby/socket?name=Bot`);
                    socket.onopen = () => commands.forEach(command => socket.send(command));
                    socket.onmessage = frame => frames.push(frame.data);
                    return new Promise(done => socket.onclose = close => done(`${frames} closed ${close.code}`));""";

            assertThat(ada.run(send, List.of("ping", "say " + "x".repeat(1_001))))
                    .asString()
                    .contains("pong")
                    .endsWith("closed 1008");
            assertThat(ada.run(
                            send,
                            Stream.concat(Collections.nCopies(100, "say flood").stream(), Stream.of("bye"))
                                    .toList()))
                    .asString()
                    .contains("tooFast");
            for (int socket = 0; socket < 20; socket++) {
                ada.run(
                        send,
                        Stream.concat(Collections.nCopies(10, "say new").stream(), Stream.of("bye"))
                                .toList());
            }

            ada.reload();
            ada.awaitTexts(".text", Collections.nCopies(200, "new").toArray(String[]::new));
        }
    }

    @Test
    void otherSitesAndBadNamesAreRefused() throws Exception {
        try (RunningNode node = Launch.dev(Workers.CHAT, data).start()) {
            String own = node.address().toString();
            assertThat(refusal(node, "http://elsewhere.test", "Ada")).isEqualTo(403);
            assertThat(refusal(node, own, "a".repeat(25))).isEqualTo(400);
            assertThat(refusal(node, own, "a%0Ab")).isEqualTo(400);
            assertThat(node.get("/rooms/" + "a".repeat(33)).statusCode()).isEqualTo(404);
            assertThat(node.get("/rooms/lobby")
                            .headers()
                            .firstValue("Content-Security-Policy")
                            .orElseThrow())
                    .startsWith("default-src 'self';");
        }
    }

    private static Tab join(Browser browser, RunningNode node, String path, String name) {
        Tab tab = browser.open(node.address().resolve(path));
        tab.enter("#name", name);
        tab.awaitTexts("#status", "Connected");
        return tab;
    }

    private static int refusal(RunningNode node, String origin, String name) {
        URI address = URI.create("ws://" + node.address().getAuthority() + "/rooms/lobby/socket?name=" + name);
        try (HttpClient client = HttpClient.newHttpClient()) {
            Throwable failure = catchThrowable(() -> client.newWebSocketBuilder()
                    .header("Origin", origin)
                    .buildAsync(address, new WebSocket.Listener() {})
                    .join()
                    .abort());
            assertThat(failure).hasCauseInstanceOf(WebSocketHandshakeException.class);
            return ((WebSocketHandshakeException) failure.getCause())
                    .getResponse()
                    .statusCode();
        }
    }
}
