package dev.cellj.core;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.fixtures.Eventually;
import dev.cellj.fixtures.ManualTime;
import dev.cellj.fixtures.disk.FakeDisk;
import dev.cellj.fixtures.peer.MemoryNetwork;
import dev.cellj.local.LocalDurability;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.Host;
import dev.cellj.spi.Unchecked;
import dev.cellj.spi.fleet.Fleet;
import dev.cellj.spi.fleet.Residents;
import dev.cellj.spi.lease.Epoch;
import dev.cellj.spi.lease.Lease;
import dev.cellj.spi.lease.Ownership;
import dev.cellj.spi.peer.Peer;
import dev.cellj.spi.peer.Transport;
import dev.cellj.spi.storage.CellStorage;
import dev.cellj.spi.storage.Durability;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Whole nodes in one process. They share one real log, and a map says who owns what. */
final class TestFleet implements AutoCloseable {
    final ManualTime time = new ManualTime();
    final MemoryNetwork network = new MemoryNetwork();

    private final Path folder;
    private final Durability shared;
    private final Map<CellKey, Member> owners = new ConcurrentHashMap<>();
    private final List<Member> members = new ArrayList<>();

    TestFleet(Path folder) {
        this.folder = folder;
        Host host = new Host(folder, _ -> Optional.empty(), time, new Random(0));
        shared = Unchecked.call(() -> LocalDurability.open(new FakeDisk(1), host));
    }

    /** Unless the settings say otherwise, no deadline comes near, however long a test drives the clock. */
    Member start(Map<String, String> settings) {
        Map<String, String> all = new HashMap<>(
                Map.of("SUSPEND_DEADLINES", "1", "OPERATION_DEADLINE_MS", "3600000", "SHUTDOWN_GRACE_MS", "3600000"));
        all.putAll(settings);
        members.add(new Member("node-" + members.size(), all));
        return members.getLast();
    }

    @Override
    public void close() {
        for (Member member : members) {
            member.node.advanceUntil(Duration.ofMinutes(1), member.stop());
            member.transport.close();
        }
        shared.close();
    }

    /** One node, with its lease and its view of the others. */
    final class Member implements Durability, Lease, Fleet {
        final Transport transport = network.attach();
        final LossyTransport lossy = new LossyTransport(transport);
        final Peer self;
        final TestNode node;
        final AtomicInteger acquisitions = new AtomicInteger();
        final AtomicInteger suspicions = new AtomicInteger();
        final AtomicInteger failedRestores = new AtomicInteger();
        volatile boolean storeIsDown;
        volatile boolean restoresFail;

        private final Map<CellKey, Member> known = new ConcurrentHashMap<>();
        private final Map<CellKey, Runnable> active = new ConcurrentHashMap<>();
        private volatile boolean held = true;

        private Member(String name, Map<String, String> settings) {
            self = transport.listen(name);
            Path own = Unchecked.call(() -> Files.createDirectory(folder.resolve(name)));
            node = new TestNode(own, settings, new FakeDisk(1), time, unused -> {
                unused.close();
                return this;
            });
        }

        Residents residents() {
            return node.runtime().residents();
        }

        boolean owns(String cell) {
            return owners.get(node.keyOf(cell)) == this;
        }

        CompletableFuture<Boolean> give(String cell, Member successor, Residents.Manner manner) {
            return give(node.keyOf(cell), successor, manner);
        }

        CompletableFuture<Boolean> give(CellKey key, Member successor, Residents.Manner manner) {
            return residents().vacate(key, manner, () -> {
                if (active.containsKey(key)) {
                    throw new AssertionError("The cell's lease is still in use");
                }
                owners.put(key, successor);
            });
        }

        /** Its lease lapses. The others may take its cells, once those have closed on the log that all share. */
        void fence() {
            held = false;
            active.values().forEach(Runnable::run);
            Eventually.await("its cells have closed", active::isEmpty);
            owners.values().removeIf(this::equals);
            members.forEach(other -> other.known.values().removeIf(this::equals));
        }

        CompletableFuture<Boolean> stop() {
            return TestNode.inBackground(() -> {
                node.close();
                return true;
            });
        }

        @Override
        public Ownership acquire(CellKey cell, Runnable onLost) {
            acquisitions.incrementAndGet();
            if (storeIsDown || !held) {
                throw new CellJException(ErrorCode.UNAVAILABLE, "The store is down.");
            }
            Member owner = owners.computeIfAbsent(cell, _ -> this);
            if (owner != this) {
                known.put(cell, owner);
                return new Ownership.Elsewhere(owner.self);
            }
            known.remove(cell);
            if (active.put(cell, onLost) != null) {
                throw new AssertionError("The cell was acquired twice");
            }
            return new Ownership.Ours(Epoch.FIRST);
        }

        @Override
        public boolean isHeld() {
            return held;
        }

        @Override
        public void release(CellKey cell) {
            active.remove(cell);
        }

        @Override
        public Optional<Peer> knownOwner(CellKey cell) {
            return Optional.ofNullable(known.get(cell)).map(owner -> owner.self);
        }

        @Override
        public void forgetOwner(CellKey cell, Peer peer) {
            known.computeIfPresent(cell, (_, owner) -> owner.self.equals(peer) ? null : owner);
        }

        @Override
        public void suspect(Peer peer) {
            suspicions.incrementAndGet();
        }

        @Override
        public Transport transport() {
            return lossy;
        }

        @Override
        public Lease lease() {
            return this;
        }

        @Override
        public CellStorage storage() {
            InvocationHandler tampering = (_, method, arguments) -> {
                if (method.getName().equals("open") && restoresFail) {
                    failedRestores.incrementAndGet();
                    throw new IOException("Its files are unreadable.");
                }
                try {
                    return method.invoke(shared.storage(), arguments);
                } catch (InvocationTargetException e) {
                    throw e.getCause();
                }
            };
            return (CellStorage)
                    Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {CellStorage.class}, tampering);
        }

        @Override
        public Optional<Fleet> fleet() {
            return Optional.of(this);
        }

        @Override
        public void close() {}

        @Override
        public List<Peer> peers() {
            throw new UnsupportedOperationException();
        }

        @Override
        public void join(Residents residents) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void drain() {
            throw new UnsupportedOperationException();
        }

        @Override
        public CompletionStage<String> fenced() {
            throw new UnsupportedOperationException();
        }
    }
}
