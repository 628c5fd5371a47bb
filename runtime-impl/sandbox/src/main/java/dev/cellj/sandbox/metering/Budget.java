package dev.cellj.sandbox.metering;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What one invocation has left. Any thread may use it. Once stopped it stays stopped, for the first reason given. */
public final class Budget {
    private final AtomicLong nanosLeft;
    private final AtomicLong bytesLeft;
    private final AtomicReference<@Nullable String> stopped = new AtomicReference<>();
    private final Duration cpu;
    private final long memoryBytes;
    private final LongSupplier nanoTime;
    private volatile Consumer<String> sink = _ -> {};

    public Budget(Duration cpu, long memoryBytes, LongSupplier nanoTime) {
        this.cpu = cpu;
        this.memoryBytes = memoryBytes;
        this.nanoTime = nanoTime;
        nanosLeft = new AtomicLong(TimeUnit.NANOSECONDS.convert(cpu));
        bytesLeft = new AtomicLong(memoryBytes);
    }

    public void stop(String message) {
        stopped.compareAndSet(null, message);
    }

    public void onOutput(Consumer<String> sink) {
        this.sink = sink;
    }

    void print(String line) {
        sink.accept(line);
    }

    long now() {
        return nanoTime.getAsLong();
    }

    long bytesLeft() {
        return bytesLeft.get();
    }

    void charge(long nanos, long bytes) {
        if (bytesLeft.addAndGet(-bytes) < 0) {
            stopForMemory();
        }
        if (nanosLeft.addAndGet(-nanos) < 0) {
            stop("The loaded code passed its CPU limit of " + cpu.toMillis()
                    + " ms. Look for an endless loop, or do less in one call.");
        }
    }

    void stopForMemory() {
        stop("The loaded code passed its memory limit of " + memoryBytes
                + " bytes, which counts all that one call allocates. Build less, or reuse it.");
    }

    void stopForDepth() {
        stop("The loaded code passed its stack depth limit (at most " + Tally.DEPTH_LIMIT
                + " calls). Look for endless recursion, or use a loop.");
    }

    void throwIfStopped() {
        String message = stopped.get();
        if (message != null) {
            throw new CellJException(ErrorCode.LIMIT_EXCEEDED, message);
        }
    }
}
