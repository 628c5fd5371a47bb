package dev.cellj.benchmarks;

import java.io.IOException;
import java.io.StringReader;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Properties;
import java.util.stream.Stream;

/** The load generator. */
final class Wrk {
    private Wrk() {}

    /** Requests {@code pathPrefix} followed by 0, 1, 2 and so on, starting over after {@code paths} of them. */
    static Result run(URI server, String pathPrefix, int paths, int connections, Duration length)
            throws IOException, InterruptedException {
        return run(server, connections, length, pathPrefix, Integer.toString(Math.max(paths, 1)));
    }

    /** As {@link #run}, with PUT. Each body is a number of eight digits, and then the file. */
    static Result put(URI server, String pathPrefix, int paths, int connections, Duration length, Path file)
            throws IOException, InterruptedException {
        return run(server, connections, length, pathPrefix, Integer.toString(paths), file.toString());
    }

    private static Result run(URI server, int connections, Duration length, String... scriptArguments)
            throws IOException, InterruptedException {
        Stream<String> command = Stream.of(
                "wrk",
                "--threads=1",
                "--connections=" + connections,
                "--duration=" + length.toSeconds() + "s",
                "--timeout=60s",
                "--script=requests.lua",
                server.toString(),
                "--");
        Properties figures = new Properties();
        figures.load(new StringReader(Programs.output(
                Stream.concat(command, Stream.of(scriptArguments)).toArray(String[]::new))));
        int answered = figure(figures, "answered");
        return new Result(
                figure(figures, "sent"),
                answered,
                figure(figures, "errors"),
                Long.parseLong(figures.getProperty("bytes")),
                answered * 1e3 / figure(figures, "lengthMillis"),
                figure(figures, "p50Micros") / 1e3,
                figure(figures, "p99Micros") / 1e3);
    }

    private static int figure(Properties figures, String name) {
        return Integer.parseInt(figures.getProperty(name));
    }

    record Result(
            int sent, int answered, int errors, long bytesRead, double perSecond, double p50Millis, double p99Millis) {
        Sample sampleOf(Server server) throws IOException, InterruptedException {
            return new Sample(perSecond, p50Millis, p99Millis, server.residentMebibytes());
        }

        /** Throws if a request failed, or if the answers were too short to have that many bytes each. */
        void verifyAnswers(String server, int bytesEach) throws IOException {
            if (errors > 0 || answered == 0) {
                throw new IOException("%s gave %d answers, and wrk saw %d errors.".formatted(server, answered, errors));
            }
            if (bytesRead < (long) answered * bytesEach) {
                throw new IOException(
                        "%s sent %d bytes for %d answers of %d.".formatted(server, bytesRead, answered, bytesEach));
            }
        }

        /** Requests that were under way when wrk stopped may or may not have made their writes. */
        void verifyGrowth(String server, long growth, int writesEach) throws IOException {
            verifyAnswers(server, 0);
            long least = (long) answered * writesEach;
            long most = (long) sent * writesEach;
            if (growth < least || growth > most) {
                throw new IOException("The count of %s grew by %d, but %d writes were acknowledged and %d were sent."
                        .formatted(server, growth, least, most));
            }
        }

        /** Of two loads at the same time. */
        Result beside(Result other) {
            return new Result(
                    sent + other.sent,
                    answered + other.answered,
                    errors + other.errors,
                    bytesRead + other.bytesRead,
                    perSecond + other.perSecond,
                    Math.max(p50Millis, other.p50Millis),
                    Math.max(p99Millis, other.p99Millis));
        }
    }
}
