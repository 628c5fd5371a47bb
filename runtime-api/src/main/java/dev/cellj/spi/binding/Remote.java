package dev.cellj.spi.binding;

import dev.cellj.api.Fetcher;
import java.util.List;

/** A callee without its types, for carrying calls across a boundary. Both methods block, and are thread-safe. */
public interface Remote extends Fetcher {
    /**
     * Calls a method. The arguments and the result are values in CellJ's CBOR.
     *
     * @throws dev.cellj.api.RemoteError if the callee threw
     */
    byte[] call(String method, List<byte[]> arguments);
}
