package dev.cellj.fleet.sim;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;

/** What the JDK can do with virtual threads but does not offer. Needs {@code java.base/java.lang} to be open. */
final class VirtualThreads {
    private static final Constructor<?> BUILDER;
    private static final Field TIMEOUT;

    static {
        try {
            BUILDER = Class.forName("java.lang.ThreadBuilders$VirtualThreadBuilder")
                    .getDeclaredConstructor(Executor.class);
            BUILDER.setAccessible(true);
            TIMEOUT = Class.forName("java.lang.VirtualThread").getDeclaredField("timeoutTask");
            TIMEOUT.setAccessible(true);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This JDK's virtual threads cannot be simulated", e);
        }
    }

    private VirtualThreads() {}

    /** Its threads hand the executor a task whenever they can run. */
    static Thread.Builder.OfVirtual on(Executor executor) {
        try {
            return (Thread.Builder.OfVirtual) BUILDER.newInstance(executor);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** Lets a thread that will never run again be collected, although it is in a timed wait. */
    static void abandon(Thread thread) {
        try {
            if (TIMEOUT.get(thread) instanceof Future<?> timeout) {
                timeout.cancel(false);
            }
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
