package dev.cellj.fleet.sim;

import dev.cellj.fleet.node.NodeRecord;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Makes things go wrong, each for a limited time. */
final class Faults {
    /** Any two clocks are then less than a tenth of a lease apart. */
    private static final long TOLERATED_SKEW_MILLIS = World.TERM_MILLIS / 20 - 1;

    private final World world;
    private final Scheduler scheduler;
    private final boolean wildClocks;
    private final Set<String> lostDisks = new HashSet<>();
    /** A run has only some kinds, so that it can have much of one. */
    private final List<Consumer<Machine>> kinds = new ArrayList<>();

    Faults(World world) {
        this.world = world;
        this.scheduler = world.scheduler;
        this.wildClocks = scheduler.chance(0.4);
        if (wildClocks) {
            world.history.allowStaleReads();
        }
        List<Consumer<Machine>> all = List.of(
                this::crash,
                this::crash,
                this::crashAll,
                Machine::restartCleanly,
                this::pause,
                this::pause,
                this::isolate,
                this::cutOneWay,
                this::cutFromStore,
                this::resetConnections,
                this::setClock,
                this::press);
        for (int i = scheduler.random.nextInt(2, 7); i > 0; i--) {
            kinds.add(scheduler.pick(all));
        }
        if (wildClocks) {
            kinds.add(this::setClock);
            kinds.add(this::pause);
        }
        world.storeTrouble = scheduler.pick(List.of(0.0, 0.01, 0.03, 0.1));
    }

    void injectOne() {
        Machine victim = scheduler.pick(world.machines);
        if (!victim.process().isDead()) {
            scheduler.pick(kinds).accept(victim);
        }
    }

    /** Those that have begun still take their time. */
    void stop() {
        scheduler.trace(scheduler.world, "stops the faults", "");
        world.storeTrouble = 0;
        world.await(5, () -> !world.hasLateEvents());
        for (Machine machine : world.machines) {
            machine.skew(0);
            machine.core().ifPresent(core -> core.pressured = false);
        }
    }

    private void crash(Machine machine) {
        world.coverage.count(Coverage.Event.CRASHES);
        if (scheduler.chance(0.5)) {
            machine.kill();
        } else {
            machine.cutPower();
        }
        if (scheduler.chance(0.3) && canLose(machine.diskId())) {
            world.coverage.count(Coverage.Event.LOST_DISKS);
            lostDisks.add(machine.diskId());
            machine.replaceDisk();
            if (scheduler.chance(0.5)) {
                machine.settings.compute("NODE", (_, name) -> name + "x");
            }
        }
        world.later(world.upToTerms(scheduler.chance(0.5) ? 0.2 : 2.5), machine::start);
    }

    private void crashAll(Machine first) {
        crash(first);
        world.machines.stream()
                .filter(machine -> !machine.process().isDead())
                .toList()
                .forEach(this::crash);
    }

    /** Whether each unsealed log would still have a disk of its ensemble. */
    private boolean canLose(String disk) {
        return Stream.concat(
                        world.bucket.nodes().stream(),
                        world.recordsOnTheirWay.stream().map(Bucket::nodeRecord))
                .map(NodeRecord::log)
                .filter(log -> log.state() != NodeRecord.State.SEALED
                        && !log.ensemble().isEmpty())
                .allMatch(log -> log.ensemble().stream()
                        .anyMatch(member -> !member.disk().equals(disk) && !lostDisks.contains(member.disk())));
    }

    private void pause(Machine machine) {
        Lifetime process = machine.process();
        long length = world.upToTerms(2.5);
        boolean clocksStop = wildClocks && scheduler.chance(0.7);
        if (process.isPaused()) {
            return;
        }
        world.coverage.count(Coverage.Event.PAUSES);
        scheduler.trace(process, "pauses", clocksStop ? "with its clocks" : "");
        process.pause();
        world.later(length, () -> {
            scheduler.trace(process, "resumes", "");
            process.miss(clocksStop ? length : 0);
            process.resume();
        });
    }

    private void isolate(Machine machine) {
        long length = partition(machine, "the other nodes");
        for (Machine other : world.machines) {
            if (!other.equals(machine)) {
                machine.network().cutFor(other.network(), length);
                other.network().cutFor(machine.network(), length);
            }
        }
        if (scheduler.chance(0.3)) {
            machine.store().cutFor(length);
        }
    }

    private void cutOneWay(Machine machine) {
        Machine other = scheduler.pick(world.machines);
        machine.network()
                .cutFor(other.network(), partition(machine, other.process().toString()));
    }

    private void cutFromStore(Machine machine) {
        machine.store().cutFor(partition(machine, "the store"));
    }

    private long partition(Machine machine, String from) {
        long length = world.upToTerms(2);
        world.coverage.count(Coverage.Event.PARTITIONS);
        scheduler.trace(machine.process(), "is cut off from", from);
        world.later(length, () -> scheduler.trace(machine.process(), "reaches", from));
        return length;
    }

    private void resetConnections(Machine machine) {
        scheduler.trace(machine.process(), "loses its connections", "");
        scheduler.submit(machine.process(), machine.network()::close);
    }

    private void setClock(Machine machine) {
        long limit = wildClocks ? 2 * World.TERM_MILLIS : TOLERATED_SKEW_MILLIS;
        long skew = scheduler.random.nextLong(-limit, limit);
        scheduler.trace(machine.process(), "has its clock set to", skew + " ms");
        machine.skew(skew);
    }

    private void press(Machine machine) {
        machine.core().ifPresent(core -> core.pressured = !core.pressured);
    }
}
