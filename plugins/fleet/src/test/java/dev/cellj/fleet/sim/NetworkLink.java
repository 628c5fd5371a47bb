package dev.cellj.fleet.sim;

import dev.cellj.spi.peer.Exchange;
import dev.cellj.spi.peer.NotDeliveredException;
import dev.cellj.spi.peer.Peer;
import dev.cellj.spi.peer.Transport;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One process's way to the others. As with TCP, what it sends to one of them comes in order, late, or never again. */
final class NetworkLink implements Transport {
    private final World world;
    private final Scheduler scheduler;
    private final Lifetime process;
    private final Map<String, Service> services = new HashMap<>();
    private final Map<NetworkLink, Wire> wires = new HashMap<>();
    private final Set<End> ends = new LinkedHashSet<>();
    private String name = "";
    private boolean testified;

    NetworkLink(World world, Lifetime process) {
        this.world = world;
        this.scheduler = world.scheduler;
        this.process = process;
    }

    /** Empty until it listens. */
    String name() {
        return name;
    }

    @Override
    public Peer listen(String listening) {
        name = listening;
        world.listeners.put(name, this);
        return new Peer(name, process.toString());
    }

    @Override
    public void serve(String service, Service handler) {
        services.put(service, handler);
    }

    @Override
    public Exchange open(Peer peer, String service, byte[] opening) {
        scheduler.trace(process, service, peer.name());
        NetworkLink target = world.listeners.get(peer.name());
        if (target == null || target.process.isDead() || (wireTo(target).isCut() && scheduler.chance(0.5))) {
            End refused = new End(this, service);
            scheduler.after(world.networkLatency(), process, () -> refused.fail(notDelivered(peer)));
            return refused;
        }
        End near = new End(target, service);
        End far = target.new End(this, service);
        near.opened = true;
        near.other = far;
        far.other = near;
        wireTo(target).send(() -> target.accept(service, opening, far, peer));
        return near;
    }

    @Override
    public void disconnect(Peer peer) {
        ends.stream()
                .filter(end -> end.opened && end.remote.name.equals(peer.name()))
                .toList()
                .forEach(End::reset);
    }

    @Override
    public void close() {
        List.copyOf(ends).forEach(End::reset);
    }

    /** Holds back what this process sends to the other for so long. */
    void cutFor(NetworkLink other, long nanos) {
        wireTo(other).cutUntil = scheduler.now() + nanos;
    }

    /** The machine is off, so the others hear that its exchanges have ended only after this time. */
    void vanishFor(long nanos) {
        ends.forEach(end -> cutFor(end.remote, nanos));
    }

    private void accept(String service, byte[] opening, End end, Peer self) {
        Service handler = services.get(service);
        if (handler == null) {
            end.end(notDelivered(self));
            return;
        }
        if (service.equals("testify")) {
            testified = true;
            world.coverage.count(Coverage.Event.TESTIMONIES);
        }
        handler.accept(opening, end);
    }

    private Wire wireTo(NetworkLink target) {
        return wires.computeIfAbsent(target, _ -> new Wire(target.process));
    }

    private static IOException notDelivered(Peer peer) {
        return new NotDeliveredException(peer + " does not answer", null);
    }

    private final class Wire {
        private final Lifetime receiver;
        private final Queue<Runnable> underWay = new ArrayDeque<>();
        private long lastArrival;
        long cutUntil;

        Wire(Lifetime receiver) {
            this.receiver = receiver;
        }

        boolean isCut() {
            return scheduler.now() < cutUntil;
        }

        void send(Runnable arrival) {
            lastArrival = Math.max(lastArrival, Math.max(cutUntil, scheduler.now()) + world.networkLatency());
            underWay.add(arrival);
            scheduler.after(
                    lastArrival - scheduler.now(),
                    receiver,
                    () -> underWay.remove().run());
        }
    }

    private final class End implements Exchange {
        final NetworkLink remote;
        final String service;
        boolean opened;

        @Nullable
        End other;

        private final Queue<byte[]> unread = new ArrayDeque<>();
        private @Nullable CompletableFuture<byte[]> reader;
        private @Nullable IOException ended;

        End(NetworkLink remote, String service) {
            this.remote = remote;
            this.service = service;
            ends.add(this);
        }

        @Override
        public void send(byte[] message) throws IOException {
            if (ended != null) {
                throw new IOException("The exchange has ended", ended);
            }
            End receiver = other;
            if (isUnsealed()) {
                scheduler.after(world.networkLatency(), process, () -> arrive(new byte[0]));
            } else if (receiver != null) {
                wireTo(remote).send(() -> receiver.arrive(message));
            }
        }

        @Override
        public CompletableFuture<byte[]> next() {
            if (!unread.isEmpty()) {
                return CompletableFuture.completedFuture(unread.remove());
            }
            if (ended != null) {
                return CompletableFuture.failedFuture(ended);
            }
            reader = new CompletableFuture<>();
            return reader;
        }

        @Override
        public void close() {
            unread.clear();
            if (ended == null) {
                end(new EOFException("The exchange was closed"));
            }
        }

        void reset() {
            end(new IOException("The connection was lost"));
        }

        void end(IOException cause) {
            End far = other;
            if (ended == null && far != null) {
                wireTo(remote).send(() -> far.fail(cause));
            }
            fail(cause);
        }

        void fail(IOException cause) {
            if (ended == null) {
                ended = cause;
                ends.remove(this);
                if (reader != null && !process.isDead()) {
                    reader.completeExceptionally(cause);
                }
            }
        }

        private void arrive(byte[] message) {
            CompletableFuture<byte[]> waiting = reader;
            if (ended != null) {
                return;
            }
            reader = null;
            if (waiting == null) {
                unread.add(message);
            } else {
                waiting.complete(message);
            }
        }

        private boolean isUnsealed() {
            return world.mutant == Mutant.NO_SEAL
                    && opened
                    && service.equals("follow")
                    && world.listeners.values().stream().anyMatch(link -> link.testified);
        }
    }
}
