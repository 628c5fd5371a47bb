package dev.cellj.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A process that prints to files, so that it never waits for a reader. Closing it kills it. */
record Child(Process process, Path outFile, Path errFile) implements AutoCloseable {
    String out() {
        return read(outFile);
    }

    String err() {
        return read(errFile);
    }

    Exit awaitExit() throws InterruptedException {
        return new Exit(process.waitFor(), out(), err());
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() throws IOException {
        kill();
        Files.delete(outFile);
        Files.delete(errFile);
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    record Exit(int code, String out, String err) {
        /** Asserts a success, and gives what it printed. */
        String succeeded() {
            assertThat(code).as(err).isZero();
            return out;
        }

        /** Asserts a failure that is reported as one message, with all of the parts and no stack trace. */
        void assertError(String... parts) {
            assertThat(err).startsWith("error: ").contains(parts).doesNotContain("\tat ");
            assertThat(out).isEmpty();
            assertThat(code).isOne();
        }
    }
}
