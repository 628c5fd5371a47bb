package dev.cellj.fleet.sim;

import dev.cellj.api.CellJException;
import dev.cellj.disk.Disk;
import dev.cellj.fixtures.disk.FakeDisk;
import dev.cellj.fleet.FleetNodes;
import dev.cellj.fleet.node.Identity;
import dev.cellj.spi.Host;
import dev.cellj.spi.SharedPorts;
import dev.cellj.spi.fleet.Fleet;
import dev.cellj.spi.peer.Transport;
import dev.cellj.spi.storage.Durability;
import dev.cellj.spi.store.ObjectStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A disk, and the node that runs on it. As under a service manager, one that exits by itself is started again. */
final class Machine {
    private final World world;
    private final Scheduler scheduler;
    /** This machine's own, over those of the world. */
    final Map<String, String> settings = new HashMap<>();

    private FakeDisk disk;
    private String diskId = "";
    private int lifetimes;
    private long skewMillis;
    private Lifetime process;
    private BucketLink store;
    private NetworkLink network;
    private @Nullable Durability node;
    private @Nullable Core core;
    private boolean stopping;

    Machine(World world, String name) {
        this.world = world;
        this.scheduler = world.scheduler;
        settings.put("NODE", name);
        disk = new FakeDisk(scheduler.random.nextLong());
        process = new Lifetime(scheduler, name);
        store = new BucketLink(world, process);
        network = new NetworkLink(world, process);
        process.kill();
    }

    Lifetime process() {
        return process;
    }

    BucketLink store() {
        return store;
    }

    NetworkLink network() {
        return network;
    }

    FakeDisk disk() {
        return disk;
    }

    /** As the records name it; empty until a node has started on it. */
    String diskId() {
        return diskId;
    }

    /** Present from when the node has started until its process ends. */
    Optional<Core> core() {
        return Optional.ofNullable(core);
    }

    /** For a machine that is serving. */
    Durability node() {
        return Objects.requireNonNull(node);
    }

    boolean isServing() {
        return node != null && !stopping && !process.isPaused() && node.lease().isHeld();
    }

    void skew(long millis) {
        skewMillis = millis;
        process.skew(millis);
    }

    /** Starts a node, unless one is running. */
    void start() {
        if (!process.isDead()) {
            return;
        }
        boot();
        Lifetime started = process;
        process.spawn("main", () -> {
            try {
                serve(open());
            } catch (IOException | CellJException e) {
                scheduler.trace(started, "cannot start:", String.valueOf(e.getMessage()));
                if (e instanceof CellJException) {
                    scheduler.fail(e);
                }
                exitAndRestart(started, 0);
            }
        });
    }

    /** Starts a process with nothing in it. */
    void boot() {
        process = new Lifetime(scheduler, settings.get("NODE") + "#" + ++lifetimes);
        process.skew(skewMillis);
        store = new BucketLink(world, process);
        network = new NetworkLink(world, process);
        stopping = false;
        scheduler.trace(process, "starts", "");
    }

    /** Makes the node of the running process, on the calling thread. */
    Durability open() throws IOException {
        Lifetime own = process;
        Disk slow = new SlowDisk(disk, () -> own.sleep(world.networkLatency()));
        Host host = new Host(
                Path.of("unused"),
                name -> Optional.ofNullable(settings.getOrDefault(name, world.settings.get(name))),
                process,
                scheduler.random.split(),
                new Ports(store, network));
        diskId = Identity.of(slow, host).disk();
        return FleetNodes.start(host, world.proof, slow);
    }

    /** Ends the process, and leaves its unsynced writes to the operating system. */
    void kill() {
        end("exits");
        disk = disk.killProcess();
    }

    void cutPower() {
        network.vanishFor(world.upToTerms(2));
        end("loses power");
        disk = disk.crash();
    }

    /** For a machine that is off. */
    void replaceDisk() {
        scheduler.trace(process, "gets an empty disk", "");
        disk = new FakeDisk(scheduler.random.nextLong());
        diskId = "";
    }

    /** Drains the node and closes it, then starts another. */
    void restartCleanly() {
        Durability running = node;
        Core cells = core;
        Lifetime own = process;
        if (running == null || cells == null || stopping) {
            return;
        }
        stopping = true;
        scheduler.trace(own, "drains", "");
        own.spawn("stop", () -> {
            running.fleet().orElseThrow().drain();
            cells.stop();
            running.close();
            world.coverage.count(Coverage.Event.CLEAN_STOPS);
            exitAndRestart(own, 0);
        });
    }

    private void serve(Durability started) {
        Lifetime own = process;
        Fleet fleet = started.fleet().orElseThrow();
        node = started;
        core = new Core(world, own, started);
        fleet.join(core);
        var _ = fleet.fenced().thenAccept(cause -> {
            scheduler.trace(own, "is fenced,", cause);
            world.coverage.count(Coverage.Event.FENCES);
            exitAndRestart(own, world.upToTerms(0.2));
        });
    }

    private void exitAndRestart(Lifetime own, long nanos) {
        scheduler.after(nanos, own, () -> {
            kill();
            world.later(world.upToTerms(0.5), this::start);
        });
    }

    private void end(String how) {
        scheduler.trace(process, how, "");
        process.kill();
        network.close();
        node = null;
        core = null;
    }

    private record Ports(ObjectStore store, Transport transport) implements SharedPorts {
        @Override
        public <T extends AutoCloseable> T get(Class<T> port) {
            return port.cast(port == ObjectStore.class ? store : transport);
        }
    }
}
