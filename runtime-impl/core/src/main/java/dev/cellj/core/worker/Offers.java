package dev.cellj.core.worker;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What the serving Workers offer to plugins' cells. Reads take no lock; changes are made by one deployment at a time. */
public final class Offers {
    private final Map<String, List<Offer>> byWorker = new HashMap<>();
    private volatile Map<Class<?>, Map<String, Object>> current = Map.of();
    private volatile boolean withdrawn;

    record Offer(Class<?> kind, String name, Object service) {
        boolean rivals(Offer other) {
            return kind == other.kind && name.equals(other.name);
        }
    }

    /** From now on there are none, so that cells start no more of Workers' code. */
    public void withdraw() {
        withdrawn = true;
    }

    @SuppressWarnings("unchecked") // Each is filed under its kind.
    <T> Map<String, T> of(Class<T> kind) {
        return withdrawn ? Map.of() : (Map<String, T>) current.getOrDefault(kind, Map.of());
    }

    /** Another Worker that offers the same. */
    synchronized Optional<String> rivalOf(String worker, Offer offer) {
        return byWorker.keySet().stream()
                .filter(other -> !other.equals(worker)
                        && byWorker.getOrDefault(other, List.of()).stream().anyMatch(offer::rivals))
                .findAny();
    }

    synchronized void replace(String worker, List<Offer> offers) {
        byWorker.put(worker, offers);
        current = byWorker.values().stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(Offer::kind, Collectors.toUnmodifiableMap(Offer::name, Offer::service)));
    }
}
