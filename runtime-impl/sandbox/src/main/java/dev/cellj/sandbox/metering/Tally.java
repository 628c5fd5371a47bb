package dev.cellj.sandbox.metering;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Proxy;
import java.util.concurrent.Callable;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/**
 * One thread's running account with a {@link Budget}. Rewritten code calls the public methods.
 *
 * <p>Steps and allocation burn fuel. When it runs out, the tally reads the clock, settles with the budget, and throws
 * if that is stopped. The clock runs only while loaded code, or the JDK on its behalf, has the thread; otherwise the
 * tally is <em>waiting</em> and has no fuel, so that the next step starts the clock again.
 *
 * <p>A tally is confined to its thread.
 */
public final class Tally {
    /** Low enough that the JVM's stack rarely overflows first, which it might do inside the host's code. */
    static final int DEPTH_LIMIT = 2_000;

    private static final int FUEL = 4_096;
    /** A JDK call can take long, so the clock is read after few of them. */
    private static final int FUEL_PER_CALL = 64;

    private static final int BYTES_PER_FUEL = 8;
    private static final int LAPS_PER_CHARGE = 256;
    /** More than any heap, and small enough that sums cannot overflow. */
    private static final long HUGE_BYTES = 1L << 50;

    private static final ThreadLocal<@Nullable Tally> CURRENT = new ThreadLocal<>();

    /**
     * A shortcut past {@link #CURRENT} for the thread that last began or ended a run. Races are harmless: a thread uses
     * only a tally of its own, and never sees one that it has since replaced.
     */
    private static @Nullable Tally latest;

    private final Thread thread = Thread.currentThread();
    private final Budget budget;
    private @Nullable Output output;
    private long fuel;
    private long unsettledBytes;
    private long settledAtNanos;
    private boolean waiting = true;
    private int depth;

    private Tally(Budget budget) {
        this.budget = budget;
    }

    public static <T extends @Nullable Object> T run(Budget budget, Callable<T> work) throws Exception {
        budget.throwIfStopped();
        Tally outer = CURRENT.get();
        var tally = new Tally(budget);
        makeCurrent(tally);
        T result;
        try {
            result = work.call();
        } catch (Exception | Error e) {
            tally.notice(e);
            tally.finish();
            throw e;
        } finally {
            makeCurrent(outer);
        }
        tally.finish();
        return result;
    }

    private static void makeCurrent(@Nullable Tally tally) {
        CURRENT.set(tally);
        latest = tally;
    }

    @SuppressWarnings("ReferenceEquality") // Threads have identity.
    public static Tally current() {
        Tally tally = latest;
        if (tally != null && tally.thread == Thread.currentThread()) {
            return tally;
        }
        tally = CURRENT.get();
        if (tally == null) {
            throw new IllegalStateException("Loaded code was called on a thread with no meter. Call it in Meter.run.");
        }
        return tally;
    }

    /** Starts a method. Returns its frame: the caller's depth, complemented if the caller is the host. */
    public int enter() {
        int frame = waiting ? ~depth : depth;
        if (++depth > DEPTH_LIMIT) {
            budget.stopForDepth();
            fuel = 0;
        }
        burn(1);
        return frame;
    }

    public void leave(int frame) {
        if (frame < 0) {
            depth = ~frame;
            pause();
        } else {
            depth = frame;
        }
    }

    /** Precedes every exception handler, and throws past it if the budget is stopped. */
    public static void caught(Throwable thrown, Tally tally, int frame) {
        tally.depth = (frame < 0 ? ~frame : frame) + 1;
        tally.notice(thrown);
        tally.refuel();
    }

    /** Counts a backward jump. The count lives in a local variable, so a tight loop touches no memory. */
    public int lap(int lapsLeft) {
        if (lapsLeft > 0) {
            return lapsLeft - 1;
        }
        burn(LAPS_PER_CHARGE);
        return LAPS_PER_CHARGE;
    }

    /** Stops the clock before a call that may wait. */
    public void pause() {
        settle();
        waiting = true;
        fuel = 0;
    }

    /** Precedes a call on one of the code's own interfaces, which is a call to the host if the target is a stub. */
    public void pauseIfStub(@Nullable Object target) {
        if (target instanceof Proxy) {
            pause();
        }
    }

    /** Precedes a call on a stream of bytes, which may be a body's. */
    public void pauseUnlessInMemory(@Nullable Object stream) {
        if (!(stream instanceof ByteArrayInputStream || stream instanceof ByteArrayOutputStream)) {
            pause();
        }
    }

    /** Follows a call that may have paused. */
    public void resume() {
        burn(1);
    }

    /** Follows a call to the JDK or to CellJ. */
    public void called() {
        burn(FUEL_PER_CALL);
    }

    /** Charges for what a call returned. */
    public static void made(@Nullable Object result, Tally tally) {
        tally.allocate(Sizes.of(result));
    }

    /** Makes each element of a new stream a step. A filter also hides the size, so nothing is allocated ahead by it. */
    public static BaseStream<?, ?> stepped(BaseStream<?, ?> source) {
        return StreamGuards.watch(source, _ -> current().burn(1));
    }

    /** Charges for {@code count} arrays before they are made, and returns how many elements they have in all. */
    public static long arrays(long count, int length, int elementBytes, Tally tally) {
        long elements = Math.max(0, length) * count;
        tally.allocate((long) (count * (Sizes.OBJECT_BYTES + (double) Math.max(0, length) * elementBytes)));
        return elements;
    }

    /** Adds one part to the size of a concatenation, and refuses it if it would not fit. */
    public static long joining(long bytes, @Nullable Object part) {
        long sum = bytes + Sizes.walk(part);
        current().require(sum);
        return sum;
    }

    /** Precedes a record's {@code toString}, once for each component. */
    public static void printing(@Nullable Object component) {
        TextGuards.toText(component);
    }

    /** Precedes a record's {@code equals} and {@code hashCode}, once for each component. */
    public static void comparing(@Nullable Object component) {
        EqualityGuards.hash(component);
    }

    public void allocate(long bytes) {
        long bounded = Math.clamp(bytes, 0, HUGE_BYTES);
        unsettledBytes += bounded;
        burn(1 + bounded / BYTES_PER_FUEL);
    }

    /** Refuses ahead of time a result that would not fit. It is charged once it exists. */
    void require(long bytes) {
        if (bytes > bytesLeft()) {
            budget.stopForMemory();
            budget.throwIfStopped();
        }
    }

    long bytesLeft() {
        return budget.bytesLeft() - unsettledBytes;
    }

    /** Refuses a JDK call that could not be stopped once it had begun. */
    void refuse(String what) {
        budget.stop("The loaded code would pass its CPU limit: " + what + ". Work on smaller values.");
        budget.throwIfStopped();
    }

    Output output() {
        if (output == null) {
            output = new Output(budget::print);
        }
        return output;
    }

    void burn(long amount) {
        fuel -= amount;
        if (fuel < 0) {
            refuel();
        }
    }

    private void refuel() {
        settle();
        budget.throwIfStopped();
        waiting = false;
        fuel = FUEL;
    }

    private void settle() {
        long now = budget.now();
        budget.charge(waiting ? 0 : now - settledAtNanos, unsettledBytes);
        settledAtNanos = now;
        unsettledBytes = 0;
    }

    private void notice(Throwable thrown) {
        // Reflection and class initialization wrap what they catch.
        Throwable cause = thrown.getClass().getClassLoader() == null ? thrown.getCause() : null;
        if (thrown instanceof StackOverflowError || cause instanceof StackOverflowError) {
            budget.stopForDepth();
        } else if (thrown instanceof OutOfMemoryError || cause instanceof OutOfMemoryError) {
            budget.stopForMemory();
        }
    }

    private void finish() {
        settle();
        if (output != null) {
            output.finish();
        }
        budget.throwIfStopped();
    }
}
