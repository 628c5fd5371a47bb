package dev.cellj.benchmarks;

import java.io.IOException;
import java.time.Duration;

/**
 * WebSocket messages, counted as they are delivered. Each round has new cells and new sockets.
 *
 * @param window how many messages each cell has in flight
 */
record SocketLoad(Route route, int cells, int socketsPerCell, int window) implements Load {
    @Override
    public Sample run(Server server, int round, Duration length) throws IOException, InterruptedException {
        try (Crowd crowd =
                new Crowd(server.address(), route.pathsFor(Cells.fresh().names(round, cells)), window)) {
            crowd.growTo(socketsPerCell);
            Crowd.Result result = crowd.exchange(length);
            return new Sample(
                    result.deliveredPerSecond(),
                    result.latencies().p50Millis(),
                    result.latencies().p99Millis(),
                    server.residentMebibytes());
        }
    }
}
