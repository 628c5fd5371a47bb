package dev.cellj.core;

import org.jspecify.annotations.Nullable;

/**
 * A binding to another Worker.
 *
 * @param entrypoint the binary name of one of its classes, or null for its main class
 * @param props a value that every call through the binding carries
 */
public record ServiceBinding(
        String worker,
        @Nullable String entrypoint,
        @Nullable Object props) {}
