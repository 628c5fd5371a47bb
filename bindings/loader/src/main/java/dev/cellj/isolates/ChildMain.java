package dev.cellj.isolates;

import dev.cellj.isolates.Message.Finished;
import dev.cellj.isolates.Message.Frame;
import dev.cellj.isolates.Message.Ready;
import dev.cellj.sandbox.CheckedCode;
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
import java.util.List;
import java.util.Map;

/** A child JVM: a {@link Guest} on its standard streams. Its input ends when its parent dies, and then it halts. */
final class ChildMain {
    private final DataOutputStream out =
            new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));

    void main() throws IOException {
        System.setOut(System.err);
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

    /** A spare does this before anyone waits for it. */
    private static void warmUp() {
        Values values = new Values();
        InstalledJson.install(values.json());
        values.decode(values.encode(new Frame(0, new Finished(new Ready(), List.of()))), Frame.class);
        CheckedCode.of(Map.of());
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
