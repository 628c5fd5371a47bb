package dev.cellj.spi.storage;

/** Hears what became of a stream's commits. Called on storage's own thread, with no lock held; must not block. */
public interface ProofListener {
    /** Every commit up to this one is durable. May be called before its {@code append} returns. */
    void proved(long txid);

    /** No further commit will be proved, though unproved ones may survive. The stream must be closed. */
    void failed(Exception cause);
}
