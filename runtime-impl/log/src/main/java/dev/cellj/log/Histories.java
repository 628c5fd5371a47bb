package dev.cellj.log;

import dev.cellj.spi.CellKey;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Predicate;

/** The one {@link CellHistory} of each cell that is open or has work outstanding. Other cells cost no memory. */
final class Histories {
    private final ConcurrentMap<CellKey, CellHistory> byKey = new ConcurrentHashMap<>();

    /** The cell's history, which stays at least until {@link #close}. */
    CellHistory open(CellKey key) {
        return Objects.requireNonNull(byKey.compute(key, (_, known) -> {
            CellHistory cell = known == null ? new CellHistory(key) : known;
            cell.streamOpened();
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

    List<CellHistory> matching(Predicate<CellKey> wanted) {
        return byKey.values().stream().filter(cell -> wanted.test(cell.key())).toList();
    }

    void forgetIfIdle(CellHistory cell) {
        byKey.computeIfPresent(cell.key(), (_, known) -> known.retireIfIdle() ? null : known);
    }

    /** No lost append can come back any more. */
    void logSealed() {
        for (CellHistory cell : byKey.values()) {
            cell.logSealed();
            forgetIfIdle(cell);
        }
    }
}
