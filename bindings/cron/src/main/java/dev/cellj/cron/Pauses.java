package dev.cellj.cron;

import java.time.Duration;

/** How long to wait for a node or a Worker that is not there yet: a second, doubling up to a minute. */
final class Pauses {
    private static final int DOUBLINGS = 6;
    private static final Duration LONGEST = Duration.ofMinutes(1);

    private Pauses() {}

    static Duration after(int earlierPauses) {
        return earlierPauses < DOUBLINGS ? Duration.ofSeconds(1L << earlierPauses) : LONGEST;
    }
}
