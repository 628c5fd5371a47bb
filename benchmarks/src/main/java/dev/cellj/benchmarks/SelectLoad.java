package dev.cellj.benchmarks;

import java.io.IOException;
import java.net.http.HttpClient;
import java.time.Duration;

/** Selects rows of D1 by their primary key, in rotation. */
record SelectLoad() implements Load {
    private static final String PATH_PREFIX = "/d1-read?key=";
    private static final int ROWS = 1000;

    @Override
    public Sample run(Server server, int round, Duration length) throws IOException, InterruptedException {
        try (HttpClient client = Server.newClient()) {
            server.number(client, "/d1-prepare");
            Wrk.Result result = Wrk.run(server.address(), PATH_PREFIX, ROWS, CONNECTIONS, length);
            Sample sample = result.sampleOf(server);
            result.verifyAnswers(server.name(), 0);
            for (int id = 0; id < ROWS; id++) {
                String row = server.text(client, PATH_PREFIX + id);
                if (!row.equals("{\"id\":" + id + ",\"name\":\"product " + id + "\",\"cents\":" + 3 * id + "}")) {
                    throw new IOException("%s gave %s for row %d.".formatted(server.name(), row, id));
                }
            }
            return sample;
        }
    }
}
