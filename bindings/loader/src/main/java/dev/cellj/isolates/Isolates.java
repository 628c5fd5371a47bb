package dev.cellj.isolates;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.loader.Isolate;
import dev.cellj.isolates.Message.Frame;
import dev.cellj.spi.Host;
import dev.cellj.spi.time.Timekeeper;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/**
 * Starts the isolates of a node. Thread-safe.
 *
 * <p>A process serves one loaded Worker and is never used again. Once one has been asked for, spares are kept started.
 * When there are too many, the one that has been idle longest makes room.
 */
final class Isolates {
    private final Timekeeper time;
    private final long heapMegabytes;
    private final long processLimit;
    private final long spareCount;
    private final List<Link> processes = new ArrayList<>();
    private final Queue<Link> spares = new ArrayDeque<>();

    Isolates(Host host) {
        time = host.time();
        heapMegabytes = host.settings().number("LOADER_HEAP_MB", 256, 32, 1 << 20);
        processLimit = host.settings().number("LOADER_PROCESSES", 16, 1, 256);
        spareCount = host.settings().number("LOADER_SPARES", 2, 0, 64);
    }

    /** An empty isolate, reserved for the caller. */
    Link start(Isolate kind) {
        return switch (kind) {
            case PROCESS -> takeProcess();
            case THREAD -> new Link(time, link -> new InThisJvm(new Guest(link::receive, time.clock())));
        };
    }

    /** A process that does not count against the limit, reserved for the caller. */
    Link startProcess() {
        return new Link(time, link -> new ChildJvm(link, heapMegabytes));
    }

    private synchronized Link takeProcess() {
        processes.removeIf(Link::hasEnded);
        if (processes.size() >= processLimit && !endIdlest()) {
            throw new CellJException(
                    ErrorCode.OVERLOADED,
                    "All " + processLimit + " isolate processes are busy. Try later, or raise CELLJ_LOADER_PROCESSES.");
        }
        spares.removeIf(Link::hasEnded);
        while (spares.size() <= spareCount) {
            spares.add(startProcess());
        }
        Link taken = spares.remove();
        processes.add(taken);
        return taken;
    }

    private boolean endIdlest() {
        return processes.stream()
                .map(link -> Map.entry(link.lastUsedNanos(), link))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .anyMatch(Link::endIfIdle);
    }

    private record InThisJvm(Guest guest) implements Link.Carrier {
        @Override
        public void send(Frame frame) {
            guest.receive(frame);
        }

        @Override
        public void kill() {
            guest.stop();
        }
    }
}
