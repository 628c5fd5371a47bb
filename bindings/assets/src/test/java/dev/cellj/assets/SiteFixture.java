package dev.cellj.assets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.cellj.api.CellJException;
import dev.cellj.api.Env;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Fetcher;
import dev.cellj.api.Headers;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;
import dev.cellj.core.WorkerDefinition;
import dev.cellj.harness.PluginNode;
import dev.cellj.loader.layer.Archive;
import dev.cellj.spi.binding.WorkerFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractStringAssert;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** A node that serves the folder {@code public}, with or without a Worker. */
abstract class SiteFixture {
    /** With this header, the Worker hands a request that reaches it to the binding. */
    private static final String FORWARD = "X-Forward";

    final Map<String, byte[]> files = new HashMap<>();
    PluginNode node;
    Fetcher entrance;

    @BeforeEach
    void startNode(@TempDir Path folder) throws IOException {
        node = PluginNode.start(new AssetsPlugin(), folder);
    }

    @AfterEach
    void stopNode() {
        node.close();
    }

    /** Adds files whose content is their name. */
    void put(String... names) {
        Stream.of(names).forEach(name -> write(name, name));
    }

    void write(String name, String text) {
        files.put("public/" + name, text.getBytes(UTF_8));
    }

    /** Options are members of {@code assets}, with ' for ". */
    void deployAlone(String... options) throws IOException {
        entrance = node.serve(members(options), archive(), WorkerDefinition.NoMain.class);
    }

    void deployWithWorker(String... options) throws IOException {
        deployWithWorker(archive(), options);
    }

    void deployWithWorker(WorkerFiles source, String... options) throws IOException {
        entrance = node.serve(
                members(Stream.concat(Stream.of("'binding': 'ASSETS'"), Stream.of(options))
                        .toArray(String[]::new)),
                source,
                App.class);
    }

    WorkerFiles archive() {
        return Archive.of(Path.of("app"), files);
    }

    static Request request(String target, String... headers) {
        return Request.get("http://localhost" + target).withHeaders(Headers.of(headers));
    }

    static Request navigation(String target) {
        return request(target, "Sec-Fetch-Mode", "navigate");
    }

    static Request forwarded(Request request) {
        return request.withHeader(FORWARD, "yes");
    }

    Response fetch(String target, String... headers) {
        return entrance.fetch(request(target, headers));
    }

    String get(String target, String... headers) {
        return send(request(target, headers));
    }

    /** The status, and then the location or else the body. */
    String send(Request request) {
        Response response = entrance.fetch(request);
        return (response.status() + " " + response.headers().get("Location").orElseGet(response.body()::text)).strip();
    }

    static AbstractStringAssert<?> assertRefused(ErrorCode code, Executable deploy) {
        CellJException failure = assertThrows(CellJException.class, deploy);
        assertThat(failure.code()).as(failure.getMessage()).isEqualTo(code);
        return assertThat(failure.getMessage());
    }

    AbstractStringAssert<?> assertFilesRefused() {
        return assertRefused(ErrorCode.BAD_DEPLOYMENT, this::deployAlone);
    }

    static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n"));
    }

    private static String members(String... options) {
        return Stream.concat(Stream.of("'directory': './public/'"), Stream.of(options))
                .collect(Collectors.joining(", ", "'assets': {", "}"))
                .replace('\'', '"');
    }

    static final class App implements Worker {
        @Override
        public Response fetch(Request request, Env env, ExecutionContext ctx) {
            return request.headers().has(FORWARD)
                    ? env.get("ASSETS", Fetcher.class).fetch(request)
                    : Response.text("worker");
        }
    }
}
