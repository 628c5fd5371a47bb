package dev.cellj.ltx.chain;

import dev.cellj.spi.store.ObjectStore;
import java.io.IOException;
import java.io.InputStream;

/** Gives a file's bytes, from the first. A file may be opened more than once. */
@FunctionalInterface
public interface LtxOpener {
    /** The caller closes the stream, which needs no buffer. */
    InputStream open(LtxFile file) throws IOException;

    /** Opens files by their keys in a store. */
    static LtxOpener of(ObjectStore store) {
        return file -> store.read(file.key(), 0, file.sizeBytes());
    }
}
