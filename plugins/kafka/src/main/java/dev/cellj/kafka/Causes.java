package dev.cellj.kafka;

import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The client wraps its failures, so what matters is often further down. */
final class Causes {
    private static final int MAX_DEPTH = 8;

    private Causes() {}

    /** The failure and its causes. */
    static Stream<Throwable> of(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(MAX_DEPTH);
    }

    /** Their messages, on one line. */
    static String describe(Throwable failure) {
        return of(failure)
                .map(cause -> Objects.requireNonNullElse(cause.getMessage(), cause.toString()))
                .distinct()
                .collect(Collectors.joining(": "));
    }
}
