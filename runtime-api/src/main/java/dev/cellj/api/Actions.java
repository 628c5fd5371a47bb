package dev.cellj.api;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Lets each method that takes an {@link Action} share the one that takes a {@link Callable}. */
final class Actions {
    private Actions() {}

    static Callable<@Nullable Void> callable(Action action) {
        return () -> {
            action.run();
            return null;
        };
    }
}
