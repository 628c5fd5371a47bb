package dev.cellj.fleet.sim;

/** A safeguard that the store and the network defeat, to show that the checkers notice when it is missing. */
enum Mutant {
    NONE,
    /** The read after an upload always finds the node's record as the node last wrote it. */
    NO_OWNERSHIP_READ,
    /** A node never sees what others do to its record, and a follower that has testified still confirms its parcels. */
    NO_SEAL,
    /** Every {@code own.json} keeps its first epoch. */
    NO_EPOCH_STEP
}
