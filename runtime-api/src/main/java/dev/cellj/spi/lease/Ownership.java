package dev.cellj.spi.lease;

/** Who may run a cell. */
public sealed interface Ownership {
    /** This node, for the given epoch. */
    record Ours(Epoch epoch) implements Ownership {}

    /** The live node at the given address. */
    record Elsewhere(String address) implements Ownership {}
}
