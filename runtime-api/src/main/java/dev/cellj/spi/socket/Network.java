package dev.cellj.spi.socket;

import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;

/** The port through which Workers reach the network. Implementations are thread-safe. */
public interface Network extends Fetcher {
    /**
     * Opens a WebSocket to the request's URL, with its headers, and connects the end to it. Blocks for the handshake.
     *
     * @throws dev.cellj.api.CellJException if it fails, leaving the end untouched
     */
    void dial(Request request, SocketEnd end);
}
