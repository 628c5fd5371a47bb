package dev.cellj.api.loader;

import java.util.List;
import java.util.Optional;

/** A cell or entrypoint that hears of each fetch that a loaded Worker has served. */
public interface Tail {
    /** Called after the fetch has ended. If it fails, that is logged and affects nothing else. */
    void tail(Event event);

    /**
     * One fetch.
     *
     * @param logs the lines that it printed
     */
    record Event(
            String method,
            String url,
            Optional<Integer> status,
            List<String> logs,
            Optional<String> exception,
            Outcome outcome) {}

    /** How a fetch ended. */
    enum Outcome {
        OK,
        EXCEPTION,
        LIMIT_EXCEEDED
    }
}
