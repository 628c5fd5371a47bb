package dev.cellj.benchmarks;

import java.io.IOException;
import java.io.StringReader;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Properties;

/** An S3 server in a process of its own, which delays and counts every request. */
final class SlowBucket implements AutoCloseable {
    static final Duration LATENCY = Duration.ofMillis(20);

    private static final Path BUILD = Path.of("../runtime-impl/s3-server/target");
    private static final String ENDPOINT = "CELLJ_S3_ENDPOINT=";

    private final Process process;
    private final List<String> environment;
    private final URI endpoint;

    SlowBucket() throws IOException {
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "--class-path",
                        BUILD.resolve("classes") + ":" + Files.readString(BUILD.resolve("libraries.path")),
                        "dev.cellj.s3server.S3Server",
                        Long.toString(LATENCY.toMillis()))
                .redirectError(Redirect.INHERIT)
                .start();
        environment =
                process.inputReader().lines().takeWhile(line -> !line.isEmpty()).toList();
        endpoint = environment.stream()
                .filter(line -> line.startsWith(ENDPOINT))
                .map(line -> URI.create(line.substring(ENDPOINT.length())))
                .findAny()
                .orElseThrow(() -> new IOException("The S3 server did not start."));
    }

    /** The server as a node of this bucket's fleet. */
    Contender member(Contender cellj) {
        return cellj.with(environment);
    }

    /** How many requests it has had. */
    long requests() throws IOException, InterruptedException {
        try (HttpClient client = Server.newClient()) {
            HttpRequest request =
                    HttpRequest.newBuilder(endpoint.resolve("/_control/counts")).build();
            Properties counts = new Properties();
            counts.load(new StringReader(
                    client.send(request, BodyHandlers.ofString()).body()));
            return counts.values().stream()
                    .mapToLong(count -> Long.parseLong(count.toString()))
                    .sum();
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
