package dev.cellj.api.loader;

import dev.cellj.api.Fetcher;

/** Where a loaded Worker's {@code ctx.fetch} goes. */
public sealed interface Outbound {
    /** Nowhere: it throws. */
    record None() implements Outbound {}

    /** To any address that the host can reach, private ones too. */
    record HostNetwork() implements Outbound {}

    /** To a stub, which gets every request and decides. */
    record Through(Fetcher stub) implements Outbound {}
}
