package dev.cellj.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Replaces values in rotation. */
record PutLoad(Values values) implements Load {
    /** A replaced object keeps its space for a while. No round is expected to write faster than this. */
    private static final long MOST_BYTES_A_SECOND = 1L << 30;

    @Override
    public Sample run(Server server, int round, Duration length) throws IOException, InterruptedException {
        requireSpace(server.data(), length);
        // So that every key can be read back, even if the round does not reach it.
        values.putAll(server, values.filler(~round));
        byte[] filler = values.filler(round);
        Path file = Files.write(server.data().resolveSibling("filler"), filler);
        Wrk.Result result =
                Wrk.put(server.address(), values.pathPrefix(), values.keys(), values.connections(), length, file);
        Sample sample = result.sampleOf(server);
        Files.delete(file);
        server.awaitQuiet();
        server.flushDisk();
        result.verifyAnswers(server.name(), 0);
        values.verify(server, filler, leastKeysWritten(result, values.keys()));
        return sample;
    }

    /** A key may lack its new value only if none of its puts was answered. */
    static int leastKeysWritten(Wrk.Result result, int keys) {
        int putsEach = Math.max(1, result.sent() / keys);
        return Math.min(keys, result.sent()) - (result.sent() - result.answered()) / putsEach;
    }

    private static void requireSpace(Path folder, Duration length) throws IOException {
        long needed = MOST_BYTES_A_SECOND * length.toSeconds();
        if (Files.getFileStore(folder).getUsableSpace() < needed) {
            throw new IOException("A round of puts needs %d GiB free in %s. Make room, or lower --seconds."
                    .formatted(needed >> 30, folder));
        }
    }
}
