package dev.cellj.core.route;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.peer.Peer;

/** Nothing was done, because another node owns the cell or is the one to take it. */
public final class NotHereException extends CellJException {
    private final transient Peer peer;

    public NotHereException(CellKey cell, Peer peer) {
        super(ErrorCode.UNAVAILABLE, "The node " + peer + " owns " + cell + ".");
        this.peer = peer;
    }

    /** The node to ask instead. */
    public Peer peer() {
        return peer;
    }
}
