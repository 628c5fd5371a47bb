package dev.cellj.cron;

import static java.lang.System.Logger.Level.DEBUG;
import static java.lang.System.Logger.Level.WARNING;

import dev.cellj.spi.time.Timekeeper;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/**
 * Arms a Worker's cell for as long as one version serves. It runs on threads of its own, since the cell may be out of reach,
 * as it is before a node has joined its fleet.
 */
final class Arming {
    private static final System.Logger LOG = System.getLogger(Arming.class.getName());

    /** Restores a schedule that the cell has forgotten while it was on a node without the Worker. */
    private static final Duration RENEWAL = Duration.ofHours(1);

    /** A node that starts may fail this often without anything being wrong. */
    private static final int QUIET_FAILURES = 5;

    private final String worker;
    private final BooleanSupplier arm;
    private final Timekeeper time;

    // Guarded by this.
    private Timekeeper.Scheduled next = () -> {};
    private boolean stopped;

    /** {@code arm} is {@link Scheduler#arm} of the Worker's cell. */
    Arming(String worker, BooleanSupplier arm, Timekeeper time) {
        this.worker = worker;
        this.arm = arm;
        this.time = time;
    }

    void start() {
        start(0);
    }

    synchronized void stop() {
        stopped = true;
        next.cancel();
    }

    private void start(int failures) {
        Thread.ofVirtual().name("cellj-cron").start(() -> attempt(failures));
    }

    private void attempt(int failures) {
        String cause;
        try {
            if (arm.getAsBoolean()) {
                startLater(RENEWAL, 0);
                return;
            }
            cause = "The node that has their cell does not serve them.";
        } catch (RuntimeException e) {
            cause = e.toString();
        }
        LOG.log(
                failures == QUIET_FAILURES ? WARNING : DEBUG,
                "The crons of Worker '" + worker + "' are not armed yet; this node keeps trying. " + cause);
        startLater(Pauses.after(failures), failures + 1);
    }

    private synchronized void startLater(Duration pause, int failures) {
        if (!stopped) {
            next = time.schedule(pause, () -> start(failures));
        }
    }
}
