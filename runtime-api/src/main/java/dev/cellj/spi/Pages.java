package dev.cellj.spi;

import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Walks a listing that comes in pages. */
public final class Pages {
    private Pages() {}

    /** The first page and those that follow, each fetched when the stream gets to it. */
    public static <P> Stream<P> from(P first, Function<P, Optional<P>> next) {
        return Stream.iterate(Optional.of(first), Optional::isPresent, page -> page.flatMap(next))
                .map(Optional::orElseThrow);
    }
}
