package dev.cellj.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkerLoaderIT {
    private static final Path AGENT = Launch.ROOT.resolve("examples/agent");
    private static final String CODE = """
            ```java
            public record Main(dev.cellj.api.Env env) implements java.util.function.Supplier<String> {
                interface History { java.util.List<String> search(String text); }
                public String get() { return %s; }
            }
            ```""";
    private static final List<String> REPLIES = List.of(
            CODE.formatted("answer"),
            // JSON needs libraries that an installation keeps apart from the plugin's.
            CODE.formatted("dev.cellj.api.Body.ofJson(new int[] {6 * 7}).json(int[].class)[0]"
                    + " + \" for \" + env.get(\"HISTORY\", History.class).search(\"seven\")"),
            "It is 42.");

    private final List<String> prompts = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    @Test
    void theModelMendsItsCompileErrorAndItsCodeUsesTheTool() throws Exception {
        HttpServer model = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        model.createContext("/v1/chat/completions", this::reply);
        model.start();
        Path project = agentFor("http://127.0.0.1:" + model.getAddress().getPort() + "/v1");
        try (RunningNode node = Launch.dev(project, folder.resolve("data")).start()) {
            String events = node.post("/conversations/first", BodyPublishers.ofString("Six times seven?"))
                    .body();

            assertThat(events)
                    .as(node::log)
                    .contains("event: code\ndata: Result: 42 for [Six times seven?]\n")
                    .endsWith("data: It \n\ndata: is \n\ndata: 42.\n\n");
            assertThat(prompts).hasSize(3);
            assertThat(prompts.get(1)).contains("COMPILE_FAILED: Line 3, column 34: cannot find symbol");
            assertThat(prompts.get(2)).contains("Result: 42 for");
            assertThat(node.text("/conversations/first")).contains("Six times seven?", "It is 42.");
            assertThat(node.text("/conversations/second")).isEqualTo("[]");
        } finally {
            model.stop(0);
        }
    }

    @Test
    void aThreadIsolateReachesItsHostsNetworkAndItsTail() throws Exception {
        try (RunningNode node =
                Launch.dev(Workers.PROBE.resolveSibling("host"), folder).start()) {
            assertThat(node.text("/load")).isEqualTo("[\"pong\"]");
            assertThat(node.text("/tail")).isEqualTo("OK [asking]");
        }
    }

    private Path agentFor(String modelUrl) throws IOException {
        Path project = Files.createDirectory(folder.resolve("agent"));
        for (Path source : Workers.files(AGENT, ".java")) {
            Path copy = project.resolve(AGENT.relativize(source));
            Files.createDirectories(copy.getParent());
            Files.copy(source, copy);
        }
        Files.writeString(
                project.resolve("wrangler.jsonc"),
                Files.readString(AGENT.resolve("wrangler.jsonc"))
                        .replace("\"MODEL_URL\": \"\"", "\"MODEL_URL\": \"" + modelUrl + "\""));
        return project;
    }

    private void reply(HttpExchange exchange) throws IOException {
        String reply = REPLIES.get(prompts.size());
        prompts.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        exchange.sendResponseHeaders(200, 0);
        try (OutputStream out = exchange.getResponseBody()) {
            send(out, "{\"id\":\"1\",\"choices\":[{\"index\":0,\"delta\":{\"role\":\"assistant\"}}]}");
            for (String word : reply.split("(?<= )", -1)) {
                String escaped = word.replace("\"", "\\\"").replace("\n", "\\n");
                send(out, "{\"choices\":[{\"delta\":{\"content\":\"" + escaped + "\"}}]}");
            }
            send(out, "[DONE]");
        }
    }

    private static void send(OutputStream out, String data) throws IOException {
        out.write(("data: " + data + "\n\n").getBytes(UTF_8));
        out.flush();
    }
}
