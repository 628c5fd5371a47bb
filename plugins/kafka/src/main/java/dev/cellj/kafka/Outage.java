package dev.cellj.kafka;

import dev.cellj.spi.time.Timekeeper;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** Counts the failures in a row of one source or sink, to space out its attempts and its warnings. Thread-safe. */
final class Outage {
    private static final System.Logger LOG = System.getLogger(Outage.class.getName());
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);
    static final Duration WARNING_INTERVAL = Duration.ofMinutes(1);

    private final String subject;
    private final Throttle warnings;
    private Duration nextPause = FIRST_PAUSE;
    private boolean reported;

    /** @param subject starts a sentence of the log */
    Outage(String subject, Timekeeper time) {
        this.subject = subject;
        warnings = new Throttle(time, WARNING_INTERVAL);
    }

    /** Returns how long to wait before the next attempt. */
    synchronized Duration failed(String why) {
        if (warnings.admits()) {
            reported = true;
            LOG.log(Level.WARNING, subject + " is held up, and will try again. " + why);
        }
        Duration pause = nextPause;
        nextPause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
        return pause;
    }

    synchronized void succeeded() {
        if (reported) {
            LOG.log(Level.INFO, subject + " is moving again.");
        }
        reported = false;
        nextPause = FIRST_PAUSE;
    }
}
