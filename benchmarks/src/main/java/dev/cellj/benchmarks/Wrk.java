package dev.cellj.benchmarks;

import java.io.IOException;
import java.io.StringReader;
import java.net.URI;
import java.time.Duration;
import java.util.Properties;

/** The load generator. */
final class Wrk {
    private Wrk() {}

    /** Requests {@code pathPrefix} followed by 0, 1, 2 and so on, starting over after {@code paths} of them. */
    static Result run(URI server, String pathPrefix, int paths, int connections, Duration length)
            throws IOException, InterruptedException {
        Properties figures = new Properties();
        figures.load(new StringReader(Programs.output(
                "wrk",
                "--threads=1",
                "--connections=" + connections,
                "--duration=" + length.toSeconds() + "s",
                "--timeout=60s",
                "--script=requests.lua",
                server.toString(),
                "--",
                pathPrefix,
                Integer.toString(Math.max(paths, 1)))));
        int answered = figure(figures, "answered");
        return new Result(
                figure(figures, "sent"),
                answered,
                figure(figures, "errors"),
                answered * 1e3 / figure(figures, "lengthMillis"),
                figure(figures, "p50Micros") / 1e3,
                figure(figures, "p99Micros") / 1e3);
    }

    private static int figure(Properties figures, String name) {
        return Integer.parseInt(figures.getProperty(name));
    }

    record Result(int sent, int answered, int errors, double perSecond, double p50Millis, double p99Millis) {
        /** Of two loads at the same time. */
        Result beside(Result other) {
            return new Result(
                    sent + other.sent,
                    answered + other.answered,
                    errors + other.errors,
                    perSecond + other.perSecond,
                    Math.max(p50Millis, other.p50Millis),
                    Math.max(p99Millis, other.p99Millis));
        }
    }
}
