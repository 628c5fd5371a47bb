package dev.cellj.terminal;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Locale;
import java.util.function.LongSupplier;

/** One line on standard error that says how far a long transfer has got. A short one, or a script, sees nothing. */
public final class Progress implements AutoCloseable {
    /** The total of a transfer whose end is not known. */
    public static final long UNKNOWN = -1;

    private static final Duration PERIOD = Duration.ofMillis(500);
    private static final String CLEAR_LINE = "\r\033[K";
    private static final double MEGABYTE = 1e6;

    private final String label;
    private final long totalBytes;
    private final PrintStream out;
    private final LongSupplier nanoTime;
    private long doneBytes;
    private long lastShownNanos;
    private boolean shown;

    Progress(String label, long totalBytes, PrintStream out, LongSupplier nanoTime) {
        this.label = Terminal.printable(label);
        this.totalBytes = totalBytes;
        this.out = out;
        this.nanoTime = nanoTime;
        this.lastShownNanos = nanoTime.getAsLong();
    }

    public static Progress of(String label, long totalBytes) {
        return new Progress(label, totalBytes, System.err, Terminal.isTerminal(2) ? System::nanoTime : () -> 0);
    }

    /** The stream, with what is read from it counted. */
    public InputStream counting(InputStream in) {
        return new FilterInputStream(in) {
            @Override
            public int read() throws IOException {
                int one = super.read();
                add(one < 0 ? 0 : 1);
                return one;
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = super.read(into, offset, length);
                add(Math.max(count, 0));
                return count;
            }
        };
    }

    public synchronized void add(long bytes) {
        doneBytes += bytes;
        long now = nanoTime.getAsLong();
        if (now - lastShownNanos >= PERIOD.toNanos()) {
            lastShownNanos = now;
            shown = true;
            String share = totalBytes > 0 ? " (%d%%)".formatted(100 * doneBytes / totalBytes) : "";
            out.print(String.format(Locale.ROOT, "%s%s: %.1f MB%s", CLEAR_LINE, label, doneBytes / MEGABYTE, share));
            out.flush();
        }
    }

    @Override
    public synchronized void close() {
        if (shown) {
            out.print(CLEAR_LINE);
            out.flush();
        }
    }
}
