package dev.cellj.log;

import dev.cellj.spi.CellKey;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The one {@link CellHistory} of each cell that is open or has work outstanding. Other cells cost no memory. */
final class Histories {
    private final ConcurrentMap<CellKey, CellHistory> byKey = new ConcurrentHashMap<>();
    /** The keys of the facets among them, in order, so that a cell's are found without a search. */
    private final NavigableSet<String> facets = new ConcurrentSkipListSet<>();

    /** The cell's history, which stays at least until {@link #close}. */
    CellHistory open(CellKey key) {
        return Objects.requireNonNull(byKey.compute(key, (_, known) -> {
            CellHistory cell = known == null ? new CellHistory(key) : known;
            cell.streamOpened();
            if (key.depth() > 0) {
                facets.add(key.value());
            }
            return cell;
        }));
    }

    void close(CellHistory cell) {
        cell.streamClosed();
        forgetIfIdle(cell);
    }

    Optional<CellHistory> find(CellKey key) {
        return Optional.ofNullable(byKey.get(key));
    }

    /** The cell or facet, and those below it that have a history. */
    List<CellKey> family(CellKey key) {
        String below = key + "/";
        return Stream.concat(
                        Stream.of(key),
                        facets.subSet(below, below + Character.MAX_VALUE).stream()
                                .map(CellKey::new))
                .toList();
    }

    List<CellHistory> matching(Predicate<CellKey> wanted) {
        return byKey.values().stream().filter(cell -> wanted.test(cell.key())).toList();
    }

    void forgetIfIdle(CellHistory cell) {
        byKey.computeIfPresent(cell.key(), (key, known) -> {
            if (!known.retireIfIdle()) {
                return known;
            }
            facets.remove(key.value());
            return null;
        });
    }

    /** No lost append can come back any more. */
    void logSealed() {
        for (CellHistory cell : byKey.values()) {
            cell.logSealed();
            forgetIfIdle(cell);
        }
    }
}
