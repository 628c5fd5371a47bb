package dev.cellj.benchmarks;

import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;

/** Requests one static file. */
record AssetLoad() implements Load {
    static final Path FOLDER = Path.of("src/main/storage/public");

    private static final String FILE = "asset.txt";

    @Override
    public Sample run(Server server, int round, Duration length) throws IOException, InterruptedException {
        byte[] content = Files.readAllBytes(FOLDER.resolve(FILE));
        Wrk.Result result = Wrk.run(server.address(), "/" + FILE + "?v=", 1, CONNECTIONS, length);
        Sample sample = result.sampleOf(server);
        result.verifyAnswers(server.name(), content.length);
        try (HttpClient client = Server.newClient()) {
            if (!Arrays.equals(server.bytes(client, "/" + FILE), content)) {
                throw new IOException(server.name() + " served other bytes than those of " + FILE + ".");
            }
        }
        return sample;
    }
}
