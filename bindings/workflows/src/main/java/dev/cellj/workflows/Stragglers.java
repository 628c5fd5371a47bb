package dev.cellj.workflows;

import dev.cellj.spi.time.Timekeeper;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The threads that are in a workflow's code. One that is blocked outside any step does not notice that its execution is over,
 * and would keep its version of the Worker in memory for good.
 */
final class Stragglers {
    /** For {@code finally} blocks. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

    void include(Runnable code) {
        threads.add(Thread.currentThread());
        try {
            code.run();
        } finally {
            threads.remove(Thread.currentThread());
        }
    }

    void interruptSoon(Timekeeper time) {
        var _ = time.schedule(GRACE, () -> threads.forEach(Thread::interrupt));
    }
}
