package dev.cellj.benchmarks;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** How much the resident set grows for each socket whose cell is out of memory. */
record HibernatedSocketMemory() implements Scenario {
    private static final List<String> ROOMS = Cells.fixed(100).names(0, 0);
    private static final int FEW = 1000;
    private static final int MANY = 10_000;

    /** workerd takes two descriptors for each socket, and this many fit under a limit of 20,000. */
    private static final int MANY_ON_WORKERD = 9000;

    @Override
    public String name() {
        return "hibernated-socket-memory";
    }

    @Override
    public Row run(Setup setup) throws IOException, InterruptedException {
        double cellj = kibibytesEach(setup.cellj().with("CELLJ_IDLE_EVICT_S", 1), setup, MANY);
        double workerd = kibibytesEach(setup.workerd(), setup, MANY_ON_WORKERD);
        return Row.once(this, "KiB a socket", String.format(Locale.ROOT, "%.1f | %.1f | | |", cellj, workerd));
    }

    private static double kibibytesEach(Contender contender, Setup setup, int sockets)
            throws IOException, InterruptedException {
        try (Server server = Server.start(contender, setup.data());
                Crowd crowd = new Crowd(server.address(), Route.ROOM.pathsFor(ROOMS), 1)) {
            Footprint few = hibernate(server, crowd, FEW);
            Footprint many = hibernate(server, crowd, sockets);
            // One broadcast in each room shows that every socket was still connected.
            crowd.exchange(Duration.ZERO);
            return many.kibibytesEachSince(few);
        }
    }

    private static Footprint hibernate(Server server, Crowd crowd, int sockets)
            throws IOException, InterruptedException {
        List<String> visits = Route.VISIT_ROOM.pathsFor(ROOMS);
        crowd.growTo(sockets / ROOMS.size());
        server.sum(visits);
        crowd.idle(Server.SETTLING_TIME);
        Footprint footprint = Footprint.of(server, sockets);
        if (server.sum(visits) != ROOMS.size()) {
            throw new IOException(server.name() + " kept a cell in memory that was meant to be evicted.");
        }
        return footprint;
    }
}
