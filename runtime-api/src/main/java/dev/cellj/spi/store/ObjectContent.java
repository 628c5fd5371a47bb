package dev.cellj.spi.store;

import java.io.IOException;
import java.io.OutputStream;

/** The bytes of an object to store, streamed so that they need not fit in memory. */
@FunctionalInterface
public interface ObjectContent {
    /** Writes the whole object, once. If this throws, nothing is stored. */
    void writeTo(OutputStream out) throws IOException;
}
