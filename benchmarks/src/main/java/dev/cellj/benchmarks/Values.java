package dev.cellj.benchmarks;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;

/**
 * The values that a load keeps in KV or R2. Each is a number of eight digits that tells its key, and then random bytes
 * that tell the round.
 *
 * @param binding {@code kv} or {@code r2}
 */
record Values(String binding, int keys, int bytesEach, int connections) {
    private static final int DIGITS = 8;

    static Values small(String binding) {
        return new Values(binding, 1000, 1024, Load.CONNECTIONS);
    }

    static Values large(String binding) {
        return new Values(binding, 8, 10 << 20, 4);
    }

    String pathPrefix() {
        return "/" + binding + "?key=";
    }

    /** What all the values of a round end with. */
    byte[] filler(int round) {
        byte[] filler = new byte[bytesEach - DIGITS];
        new Random(round).nextBytes(filler);
        return filler;
    }

    void putAll(Server server, byte[] filler) throws IOException, InterruptedException {
        try (HttpClient client = Server.newClient()) {
            for (int key = 0; key < keys; key++) {
                server.put(client, pathPrefix() + key, value(key, filler));
            }
        }
    }

    /** Reads every key, and throws unless that many have one of their two values with this filler, byte for byte. */
    void verify(Server server, byte[] filler, int leastKeys) throws IOException, InterruptedException {
        int right = 0;
        try (HttpClient client = Server.newClient()) {
            for (int key = 0; key < keys; key++) {
                byte[] stored = server.bytes(client, pathPrefix() + key);
                if (Arrays.equals(stored, value(key, filler)) || Arrays.equals(stored, value(keys + key, filler))) {
                    right++;
                }
            }
        }
        if (right < leastKeys) {
            throw new IOException(
                    "%s has the right value for %d keys, but must for %d.".formatted(server.name(), right, leastKeys));
        }
    }

    private byte[] value(int number, byte[] filler) {
        return ByteBuffer.allocate(bytesEach)
                .put(String.format(Locale.ROOT, "%08d", number).getBytes(US_ASCII))
                .put(filler)
                .array();
    }
}
