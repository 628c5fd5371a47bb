package dev.cellj.isolates;

import dev.cellj.isolates.Message.Frame;
import dev.cellj.spi.json.InstalledJson;
import dev.cellj.values.Values;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;

/** A child JVM: a {@link Guest} on its standard streams. Its input ends when its parent dies, and then it halts. */
final class ChildMain {
    private static final int REHEARSALS = 5;

    private final DataOutputStream out =
            new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));

    void main() throws IOException {
        System.setOut(System.err);
        InstalledJson.install(new Values().json());
        warmUp();
        Guest guest = new Guest(this::send, Clock.systemUTC());
        try (DataInputStream in = new DataInputStream(System.in)) {
            while (true) {
                guest.receive(Frames.read(in, Integer.MAX_VALUE));
            }
        } finally {
            halt();
        }
    }

    /** Stops as soon as there is real work. */
    private static void warmUp() throws IOException {
        for (int i = 0; i < REHEARSALS && System.in.available() == 0; i++) {
            new Rehearsal().run();
        }
    }

    private synchronized void send(Frame frame) {
        try {
            Frames.write(frame, out);
        } catch (IOException | RuntimeException _) {
            halt();
        }
    }

    private static void halt() {
        try {
            Files.delete(Path.of("").toAbsolutePath());
        } catch (IOException _) {
            // A parent that is alive tries again, and reports a failure.
        }
        Runtime.getRuntime().halt(0);
    }
}
