package dev.cellj.spi.command;

import dev.cellj.spi.binding.Caller;

/** The kind of extension that a {@link Command} calls on a node. Only those who may use {@code cellj cell} reach it. */
@FunctionalInterface
public interface OperatorService {
    /**
     * The object whose interfaces' methods are called, each on a virtual thread, with copied values. If it is a
     * {@link dev.cellj.api.Fetcher}, bodies of any length stream to and from it.
     */
    Object open(Caller caller);
}
