package dev.cellj.fleet.node;

import dev.cellj.fleet.node.NodeRecords.Seen;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * The other nodes' records, as they were last read. What it says may be out of date, so it directs calls and shares
 * out work, and never decides that a cell is free. Thread-safe.
 */
public final class Roster {
    private final NodeRecords records;
    private final String self;
    private final ConcurrentNavigableMap<String, NodeRecord> others = new ConcurrentSkipListMap<>();

    public Roster(NodeRecords records, String self) {
        this.records = records;
        this.self = self;
    }

    public String self() {
        return self;
    }

    /** The names of the other nodes that have a record now. */
    public List<String> everyOther() throws IOException {
        return records.names().stream().filter(name -> !name.equals(self)).toList();
    }

    /** Reads a record afresh. */
    public Optional<Seen> read(String name) throws IOException {
        Optional<Seen> seen = records.read(name);
        if (seen.isEmpty()) {
            others.remove(name);
        } else if (!name.equals(self)) {
            others.merge(name, seen.get().record(), Roster::newer);
        }
        return seen;
    }

    public Optional<NodeRecord> live(String name) {
        return Optional.ofNullable(others.get(name)).filter(this::isLive);
    }

    /** In the order of their names. */
    public List<NodeRecord> live() {
        return others.values().stream().filter(this::isLive).toList();
    }

    public List<NodeRecord> all() {
        return List.copyOf(others.values());
    }

    public Set<String> names() {
        return others.keySet();
    }

    public boolean isLive(NodeRecord record) {
        return record.isLiveAt(records.clock().millis());
    }

    /**
     * Whether this node is the one to do a job that one node should do, if the given nodes can do it too. For a moment
     * there may be two such nodes, or none.
     */
    public boolean leads(List<NodeRecord> rivals) {
        return rivals.stream().allMatch(rival -> self.compareTo(rival.name()) < 0);
    }

    private static NodeRecord newer(NodeRecord known, NodeRecord read) {
        return read.revision() < known.revision()
                        || read.log().state().compareTo(known.log().state()) < 0
                ? known
                : read;
    }
}
