package dev.cellj.fleet.sim;

import dev.cellj.spi.CellKey;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The checker of what must happen, within a bound, once faults have stopped. It runs on the script's thread. */
record Progress(World world, List<CellKey> keys) {
    private static final int SETTLING_TERMS = 20;
    private static final int OVERDUE_TERMS = 3;
    /** By then the longest alarm is overdue, even if the fastest clock has set it. */
    private static final int ALARM_TERMS = 5 + OVERDUE_TERMS;

    private static final int ATTEMPTS = 5;

    void check() {
        if (!world.await(SETTLING_TERMS, () -> unsettled().isEmpty())) {
            throw new AssertionError("The fleet does not settle: " + unsettled().orElseThrow());
        }
        // No client calls a cell meanwhile.
        world.await(ALARM_TERMS, () -> !world.history.mayHaveAlarms());
        List<CompletableFuture<Request.Answer>> writes =
                keys.stream().map(key -> write(key, ATTEMPTS)).toList();
        world.await(ATTEMPTS, () -> writes.stream().allMatch(CompletableFuture::isDone));
        for (int i = 0; i < keys.size(); i++) {
            if (!writes.get(i).isDone()) {
                throw new AssertionError(keys.get(i) + " takes no write");
            }
            Contents contents = writes.get(i).join().contents();
            if (contents.alarmMillis() < world.scheduler.world.clock().millis() - OVERDUE_TERMS * World.TERM_MILLIS) {
                throw new AssertionError(
                        "The alarm that #" + contents.alarmSetBy() + " gave " + keys.get(i) + " never fired");
            }
        }
        if (!world.bucket.keys("losses/").isEmpty()) {
            throw new AssertionError("A loss was declared, although a copy was left: " + world.bucket.keys("losses/"));
        }
    }

    private CompletableFuture<Request.Answer> write(CellKey key, int attempts) {
        Request request = world.history.begin(Request.Kind.INCREMENT, key);
        world.scheduler.pick(world.machines).core().ifPresent(core -> core.submit(request));
        world.scheduler.after(World.TERM, world.scheduler.world, () -> {
            if (!request.answer().isDone() && attempts > 1) {
                var _ = write(key, attempts - 1).thenAccept(request.answer()::complete);
            }
        });
        return request.answer();
    }

    /** What shows that a node is not serving yet, or that a dead one has left something. */
    private Optional<String> unsettled() {
        if (world.hasLateEvents()) {
            return Optional.of("nodes keep exiting");
        }
        List<String> live = new ArrayList<>();
        for (Machine machine : world.machines) {
            if (!machine.isServing()) {
                return Optional.of(machine.process() + " is not serving");
            }
            live.add(machine.network().name());
        }
        return Stream.of(
                        world.bucket.keys(Bucket.NODES).stream(),
                        world.bucket.keys("log/").stream(),
                        world.machines.stream().flatMap(Progress::copies))
                .flatMap(paths -> paths)
                .filter(path -> live.stream().noneMatch(path::contains))
                .map(path -> path + " is still there")
                .findFirst();
    }

    private static Stream<String> copies(Machine machine) {
        try {
            return machine.disk().list("copies").stream().map(name -> "copies/" + name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
