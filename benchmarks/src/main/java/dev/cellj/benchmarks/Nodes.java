package dev.cellj.benchmarks;

import java.io.IOException;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Servers that share 1,000 counters, and the load that the fleet's scenarios put on them. */
final class Nodes implements AutoCloseable {
    static final int CONNECTIONS = 256;
    static final Cells CELLS = Cells.fixed(1000);
    static final List<String> NAMES = CELLS.names(0, 0);

    private static final int IDLE_WRITES = 200;
    private static final Duration IDLE_PAUSE = Duration.ofMillis(50);

    private final List<Server> servers = new ArrayList<>();

    static Nodes start(int count, Contender contender, Setup setup) throws IOException {
        Nodes nodes = new Nodes();
        try {
            while (nodes.servers.size() < count) {
                nodes.servers.add(Server.start(contender, setup.data()));
            }
            return nodes;
        } catch (IOException e) {
            nodes.close();
            throw e;
        }
    }

    Server get(int number) {
        return servers.get(number);
    }

    /** The counters that {@link #createCells} gives to a node. */
    private List<String> share(int number) {
        return IntStream.range(0, NAMES.size())
                .filter(cell -> cell % servers.size() == number)
                .mapToObj(NAMES::get)
                .toList();
    }

    /** Each node makes as many. */
    void createCells() throws IOException, InterruptedException {
        for (int number = 0; number < servers.size(); number++) {
            get(number).sum(Route.INCREMENT.pathsFor(share(number)));
        }
    }

    long total() throws IOException, InterruptedException {
        return servers.getLast().sum(Route.READ.pathsFor(NAMES));
    }

    /** Increments all counters in rotation through every node. The latencies are the worst node's. */
    Wrk.Result write(Duration length) throws IOException, InterruptedException {
        List<Callable<Wrk.Result>> loads = IntStream.range(0, servers.size())
                .<Callable<Wrk.Result>>mapToObj(number -> () -> Wrk.run(
                        get(number).address(),
                        Route.INCREMENT.pathFor(CELLS.prefix(0)),
                        CELLS.count(),
                        (CONNECTIONS + number) / servers.size(),
                        length))
                .toList();
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            Wrk.Result total = new Wrk.Result(0, 0, 0, 0, 0, 0, 0);
            for (Future<Wrk.Result> load : threads.invokeAll(loads)) {
                total = total.beside(load.get());
            }
            return total;
        } catch (ExecutionException e) {
            throw new IOException("wrk failed: " + e.getCause(), e);
        }
    }

    /** Throws unless every acknowledged write was counted, and none twice. */
    void verify(Wrk.Result result, long totalBefore) throws IOException, InterruptedException {
        new CounterLoad(Route.INCREMENT, CELLS, CONNECTIONS).verify(get(0).name(), result, total() - totalBefore);
    }

    /** Times single writes, with a pause before each, through each node in turn to any node's cell. */
    Latencies writeWhenIdle() throws IOException, InterruptedException {
        long[] nanos = new long[IDLE_WRITES];
        try (HttpClient client = Server.newClient()) {
            for (int i = 0; i < IDLE_WRITES; i++) {
                Thread.sleep(IDLE_PAUSE);
                long start = System.nanoTime();
                get(i / servers.size() % servers.size()).number(client, Route.INCREMENT.pathFor(NAMES.get(i)));
                nanos[i] = System.nanoTime() - start;
            }
        }
        return Latencies.ofNanos(LongStream.of(nanos));
    }

    @Override
    public void close() throws IOException {
        for (Server server : servers) {
            server.close();
        }
    }
}
