package dev.cellj.isolates;

import dev.cellj.api.loader.Limits;
import dev.cellj.isolates.Message.Fetch;
import dev.cellj.isolates.Message.Finished;
import dev.cellj.isolates.Message.Frame;
import dev.cellj.isolates.Message.Invoke;
import dev.cellj.isolates.Message.Job;
import dev.cellj.isolates.Message.Load;
import dev.cellj.isolates.Message.Ready;
import dev.cellj.isolates.Message.Responded;
import dev.cellj.isolates.Message.Result;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Loads and calls a Worker of our own, in a guest that is then thrown away. Most of a first load's time goes to loading
 * and linking the classes that check, rewrite and call code, and a spare process can spend it before anyone waits.
 */
final class Rehearsal {
    private static final String SAMPLE = "cellj.rehearsal.SampleWorker";

    private final Guest guest = new Guest(this::hear, Clock.systemUTC());
    private volatile CompletableFuture<Frame> answer = new CompletableFuture<>();

    /** Throws if the sample fails. */
    void run() throws IOException {
        try (InputStream sample = Rehearsal.class.getResourceAsStream("/" + SAMPLE.replace('.', '/') + ".class")) {
            Classes classes = new Classes(
                    SAMPLE, Map.of(SAMPLE, Objects.requireNonNull(sample).readAllBytes()));
            ask(new Load(classes, Map.of(), Set.of())).expect(Ready.class);
        }
        for (String method : List.of("GET", "POST")) {
            Fetch fetch = new Fetch(method, "http://sample.invalid/", List.of("accept", "*/*"), new byte[0]);
            ask(new Invoke(Optional.empty(), new byte[0], Limits.HIGHEST, fetch))
                    .expect(Responded.class);
        }
    }

    private Result ask(Job job) throws IOException {
        answer = new CompletableFuture<>();
        guest.receive(carry(new Frame(0, job)));
        return ((Finished) carry(answer.join()).message()).result();
    }

    private void hear(Frame frame) {
        answer.complete(frame);
    }

    private static Frame carry(Frame frame) throws IOException {
        ByteArrayOutputStream wire = new ByteArrayOutputStream();
        Frames.write(frame, new DataOutputStream(wire));
        return Frames.read(new DataInputStream(new ByteArrayInputStream(wire.toByteArray())), wire.size());
    }
}
