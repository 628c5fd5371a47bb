package dev.cellj.api.loader;

import org.jspecify.annotations.Nullable;

/**
 * What a stub of a loaded Worker calls, and on what terms.
 *
 * @param className a class that implements {@link dev.cellj.api.Entrypoint}, or null for the main class
 * @param props what the callee reads with {@code ctx.props}
 * @param limits can only lower the code's
 */
public record EntrypointOptions(
        @Nullable String className, @Nullable Object props, Limits limits) {
    /** The main class, with no props and the code's limits. */
    public static final EntrypointOptions MAIN = new EntrypointOptions(null, null, Limits.HIGHEST);

    public static EntrypointOptions named(String className) {
        return new EntrypointOptions(className, null, Limits.HIGHEST);
    }

    public EntrypointOptions withProps(Object props) {
        return new EntrypointOptions(className, props, limits);
    }

    public EntrypointOptions withLimits(Limits limits) {
        return new EntrypointOptions(className, props, limits);
    }
}
