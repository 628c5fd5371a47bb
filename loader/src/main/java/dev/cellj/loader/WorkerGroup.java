package dev.cellj.loader;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.loader.manifest.Manifest.Service;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/** The Workers of one node. Their names differ, every service binding has its target, and one of them is public. */
public final class WorkerGroup implements AutoCloseable {
    private final Map<String, WorkerBundle> byName = new TreeMap<>();
    private final WorkerBundle front;

    private WorkerGroup(List<WorkerBundle> workers) {
        workers.forEach(worker -> byName.put(worker.manifest().name(), worker));
        Set<String> unbound = new TreeSet<>(byName.keySet());
        byName.forEach((name, worker) -> {
            for (Service service : worker.manifest().services()) {
                checkTarget(name, service);
                if (!service.worker().equals(name)) {
                    unbound.remove(service.worker());
                }
            }
        });
        if (unbound.size() != 1) {
            throw noFront(unbound);
        }
        front = named(unbound.iterator().next());
    }

    /**
     * Loads a Worker from each place. If one fails, or they do not fit together, which is a
     * {@link ErrorCode#BAD_DEPLOYMENT}, nothing is left open.
     */
    public static WorkerGroup load(List<Path> places, Function<Path, WorkerBundle> loader) {
        List<WorkerBundle> workers = new ArrayList<>();
        Map<String, Path> placeByName = new HashMap<>();
        try {
            for (Path place : places) {
                workers.add(loader.apply(place));
                String name = workers.getLast().manifest().name();
                Path rival = placeByName.put(name, place);
                if (rival != null) {
                    throw refusal("%s and %s both hold a Worker named '%s'. Remove or rename one."
                            .formatted(rival, place, name));
                }
            }
            return new WorkerGroup(workers);
        } catch (RuntimeException e) {
            workers.forEach(WorkerBundle::close);
            throw e;
        }
    }

    /** The Worker that takes the public port: the one that no other binds to. */
    public WorkerBundle front() {
        return front;
    }

    /** All the others, in the order to start them: each after those that it binds to, except around a cycle. */
    public List<WorkerBundle> services() {
        Set<String> seen = new HashSet<>(Set.of(front.manifest().name()));
        List<WorkerBundle> order = new ArrayList<>();
        byName.keySet().forEach(name -> addAfterTargets(name, seen, order));
        return order;
    }

    @Override
    public void close() {
        byName.values().forEach(WorkerBundle::close);
    }

    private void addAfterTargets(String name, Set<String> seen, List<WorkerBundle> order) {
        if (seen.add(name)) {
            named(name).manifest().services().forEach(service -> addAfterTargets(service.worker(), seen, order));
            order.add(named(name));
        }
    }

    private void checkTarget(String caller, Service service) {
        WorkerBundle target = byName.get(service.worker());
        if (target == null) {
            throw refusal("Worker '%s' binds %s to the Worker '%s', which is not there. This node has: %s."
                    .formatted(caller, service.binding(), service.worker(), String.join(", ", byName.keySet())));
        }
        if (service.entrypoint() != null) {
            target.checkEntrypoint(
                    "binding %s of Worker '%s'".formatted(service.binding(), caller), service.entrypoint());
        }
    }

    private WorkerBundle named(String name) {
        return Objects.requireNonNull(byName.get(name));
    }

    private CellJException noFront(Set<String> unbound) {
        String problem = unbound.isEmpty()
                ? "each of %s is bound to. Remove the bindings to the public one."
                        .formatted(String.join(", ", byName.keySet()))
                : "there are several: %s. Bind to all but one under 'services', or serve them apart."
                        .formatted(String.join(", ", unbound));
        return refusal("The port goes to the one Worker that no other binds to, but " + problem);
    }

    private static CellJException refusal(String message) {
        return new CellJException(ErrorCode.BAD_DEPLOYMENT, message);
    }
}
