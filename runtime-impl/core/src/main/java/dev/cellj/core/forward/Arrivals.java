package dev.cellj.core.forward;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;

/**
 * How far other nodes' {@link Run}s have come. An errand that arrives out of its place breaks its run, since the one
 * before it was lost on the way and may be sent again. To forget a run is safe for the same reason. Thread-safe.
 */
final class Arrivals {
    /** A run whose errands have all been answered goes on only if its sender has yet to hear so. */
    static final int ANSWERED_RUNS_KEPT = 4096;

    private final Map<Long, Progress> unanswered = new HashMap<>();

    /** Oldest first. */
    private final SequencedMap<Long, Progress> answered = new LinkedHashMap<>();

    /** Places count from 0. {@link #answer} must follow. */
    synchronized Progress arrive(long run, long place) {
        Progress progress = unanswered.computeIfAbsent(run, this::resume);
        if (place != progress.arrived) {
            progress.broken = true;
        }
        progress.arrived++;
        return progress;
    }

    synchronized void answer(Progress progress) {
        progress.answered++;
        if (progress.answered == progress.arrived) {
            unanswered.remove(progress.run);
            answered.put(progress.run, progress);
            if (answered.size() > ANSWERED_RUNS_KEPT) {
                answered.pollFirstEntry();
            }
        }
    }

    private Progress resume(Long run) {
        Progress known = answered.remove(run);
        return known == null ? new Progress(run) : known;
    }

    /** One run, as its receiver sees it. */
    static final class Progress {
        volatile boolean broken;

        private final Long run;
        private long arrived;
        private long answered;

        private Progress(Long run) {
            this.run = run;
        }
    }
}
