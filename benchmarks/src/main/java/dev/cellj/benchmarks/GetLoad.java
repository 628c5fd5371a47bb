package dev.cellj.benchmarks;

import java.io.IOException;
import java.time.Duration;

/** Reads values in rotation. */
record GetLoad(Values values) implements Load {
    @Override
    public Sample run(Server server, int round, Duration length) throws IOException, InterruptedException {
        byte[] filler = values.filler(round);
        values.putAll(server, filler);
        server.flushDisk();
        Wrk.Result result = Wrk.run(server.address(), values.pathPrefix(), values.keys(), values.connections(), length);
        Sample sample = result.sampleOf(server);
        result.verifyAnswers(server.name(), values.bytesEach());
        values.verify(server, filler, values.keys());
        return sample;
    }
}
