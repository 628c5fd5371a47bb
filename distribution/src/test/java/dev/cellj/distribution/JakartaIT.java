package dev.cellj.distribution;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JakartaIT {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static RunningNode node;

    @BeforeAll
    static void start(@TempDir Path data) throws Exception {
        node = Launch.dev(Workers.PROBE.resolveSibling("library"), data).start();
    }

    @AfterAll
    static void stop() throws Exception {
        try (RunningNode running = node) {
            CLIENT.shutdownNow();
            running.stop();
            assertThat(running.log()).containsOnlyOnce("The books are closed");
        }
    }

    @Test
    void aResourceIsInjectedAndStartedOnce() throws Exception {
        assertThat(node.text("/api/books?q=a%20b"))
                .isEqualTo("{\"greeting\":\"hej\",\"starts\":1,\"path\":\"books\",\"q\":\"a b\"}");
    }

    @Test
    void jsonGoesToACellAndBackByItsAnnotations() throws Exception {
        HttpResponse<String> response = post("shelf/a", "{\"book_title\":\"Åsa\"}");
        assertThat(response.body()).as(node::log).isEqualTo("{\"book_title\":\"hej Åsa\"}");
        assertThat(response.headers().firstValue("Content-Type")).contains("application/json");
    }

    @Test
    void textThatIsJsonAlreadyIsSentAsItIs() throws Exception {
        assertThat(node.text("/api/books/raw")).isEqualTo("[1]");
    }

    @Test
    void failuresGetTheirStatuses() throws Exception {
        assertThat(post("shelf/a", "{").statusCode()).isEqualTo(400);
        assertThat(node.get("/api/books/shelf/a").statusCode()).isEqualTo(405);
        assertThat(node.get("/api/application.wadl").statusCode()).isEqualTo(404);
        assertThat(node.get("/api/books/locked").statusCode()).isEqualTo(403);
        assertThat(node.get("/books").statusCode()).isEqualTo(404);
        assertThat(node.get("/api").statusCode()).isEqualTo(404);
        assertThat(node.get("/api/books/fail?mapped=true").statusCode()).isEqualTo(410);
        assertThat(node.get("/api/books/fail").statusCode()).isEqualTo(500);
        assertThat(node.log()).contains("thrown on purpose");
    }

    @Test
    void aBodyStreamsInAndOut() throws Exception {
        String text = "0123456789".repeat(10_000);
        assertThat(post("echo", text).body()).isEqualTo(text);
    }

    @Test
    void aStreamArrivesAsItIsWrittenAndBreaksIfItsWriterFails() throws Exception {
        try (InputStream body = CLIENT.send(request("stream").build(), BodyHandlers.ofInputStream())
                .body()) {
            assertThat(body.read()).isEqualTo('a');
            assertThat(node.get("/api/books/release").statusCode()).isEqualTo(204);
            assertThatIOException().isThrownBy(body::readAllBytes);
        }
    }

    @Test
    void aWorkerMayBundleItsOwnCopiesOfTheApis(@TempDir Path folder) throws Exception {
        Path library = Workers.PROBE.resolveSibling("library");
        List<Path> apis = Workers.files(Launch.HOME, ".jar").stream()
                .filter(jar -> jar.getFileName().toString().matches("jakarta\\..*-api.*"))
                .toList();
        assertThat(apis).isNotEmpty();
        Path lib = Files.createDirectories(folder.resolve("project/lib"));
        for (Path file : apis) {
            Files.copy(file, lib.resolve(file.getFileName()), REPLACE_EXISTING);
        }
        for (Path file : Workers.files(library, ".java")) {
            Files.copy(file, lib.resolveSibling(file.getFileName()));
        }
        Files.copy(library.resolve("wrangler.jsonc"), lib.resolveSibling("wrangler.jsonc"));

        try (RunningNode bundling =
                Launch.dev(folder.resolve("project"), folder.resolve("data")).start()) {
            assertThat(bundling.text("/api/books?q=a")).isEqualTo(node.text("/api/books?q=a"));
        }
    }

    private static HttpResponse<String> post(String path, String json) throws Exception {
        return CLIENT.send(
                request(path)
                        .header("Content-Type", "application/json")
                        .POST(BodyPublishers.ofString(json))
                        .build(),
                BodyHandlers.ofString());
    }

    private static HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(node.address().resolve("/api/books/" + path));
    }
}
