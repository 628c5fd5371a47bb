package dev.cellj.spi;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Lets a Worker's own exceptions, checked or not, pass through the runtime unchanged. */
public final class Unchecked {
    private Unchecked() {}

    public static <T extends @Nullable Object> T call(Callable<T> work) {
        try {
            return work.call();
        } catch (Exception e) {
            throw rethrow(e);
        }
    }

    /** Never returns; the return type lets callers put it in a throw statement. */
    @SuppressWarnings("unchecked") // X is inferred as RuntimeException, and erased.
    public static <X extends Throwable> RuntimeException rethrow(Throwable thrown) throws X {
        throw (X) thrown;
    }
}
