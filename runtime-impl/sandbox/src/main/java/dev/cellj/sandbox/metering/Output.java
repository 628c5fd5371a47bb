package dev.cellj.sandbox.metering;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.function.Consumer;

/** Gathers what one thread prints into lines. Printed bytes count as allocated, which bounds them. */
final class Output {
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final Consumer<String> sink;

    /** Code may keep this in a static field, so it writes to whichever tally is current. */
    private final PrintStream stream = new PrintStream(
            new OutputStream() {
                @Override
                public void write(int value) {
                    Tally tally = Tally.current();
                    tally.allocate(value == '\n' ? Sizes.ENTRY_BYTES : 1);
                    tally.output().append(value);
                }
            },
            false,
            UTF_8);

    Output(Consumer<String> sink) {
        this.sink = sink;
    }

    PrintStream stream() {
        return stream;
    }

    void finish() {
        if (line.size() > 0) {
            append('\n');
        }
    }

    private void append(int value) {
        if (value == '\n') {
            String text = line.toString(UTF_8);
            line.reset();
            sink.accept(text);
        } else {
            line.write(value);
        }
    }
}
