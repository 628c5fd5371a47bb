package dev.cellj.isolates;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.binding.DeployedWorker;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/** The loaded Workers of a node, and their hosts. It bounds their number, and closes them when their host stops. */
final class Roster {
    private static final int NODE_LIMIT = 256;
    /** One less, so that no Worker can shut all others out. */
    private static final int HOST_LIMIT = NODE_LIMIT - 1;

    private final Map<Loaded, DeployedWorker> hosts = new HashMap<>();
    private final Set<DeployedWorker> stopped = Collections.newSetFromMap(new WeakHashMap<>());

    synchronized void add(Loaded worker, DeployedWorker host) {
        if (stopped.contains(host)) {
            throw new CellJException(
                    ErrorCode.UNAVAILABLE, "This version of Worker '" + host.name() + "' has stopped.");
        }
        int ofHost = loadedBy(host).size();
        if (hosts.size() == NODE_LIMIT || ofHost == HOST_LIMIT) {
            throw new CellJException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "Worker '%s' has %d loaded Workers and its node %d. The limits are %d and %d: close those that are done."
                            .formatted(host.name(), ofHost, hosts.size(), HOST_LIMIT, NODE_LIMIT));
        }
        hosts.put(worker, host);
    }

    synchronized void close(Loaded worker) {
        hosts.remove(worker);
        worker.close();
    }

    synchronized void stop(DeployedWorker host) {
        stopped.add(host);
        loadedBy(host).forEach(this::close);
    }

    private List<Loaded> loadedBy(DeployedWorker host) {
        return hosts.entrySet().stream()
                .filter(entry -> entry.getValue().equals(host))
                .map(Map.Entry::getKey)
                .toList();
    }
}
