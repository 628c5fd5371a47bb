package dev.cellj.core.turn;

import dev.cellj.spi.Unchecked;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** Makes the virtual threads that Workers' code runs on. */
public final class Threads {
    /** They inherit nothing: what one Worker left on its thread must not reach another. */
    private static final ThreadFactory FACTORY = Thread.ofVirtual()
            .name("cellj")
            .inheritInheritableThreadLocals(false)
            .factory();

    private Threads() {}

    public static Thread unstarted(ClassLoader context, Runnable task) {
        Thread thread = FACTORY.newThread(task);
        thread.setContextClassLoader(context);
        return thread;
    }

    /** Starts a thread for the runtime's own blocking work. */
    public static void start(Runnable task) {
        FACTORY.newThread(task).start();
    }

    /** Runs the work on this thread, with the given context class loader. */
    public static <T extends @Nullable Object> T withContext(ClassLoader context, Callable<T> work) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(context);
        try {
            return Unchecked.call(work);
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
