package dev.cellj.ltx.chain;

import dev.cellj.ltx.codec.CorruptLtxException;
import dev.cellj.ltx.codec.LtxHeader;
import dev.cellj.ltx.codec.LtxReader;
import java.io.IOException;

/** One input of a merge: a file, and the way to its bytes. */
record Link(LtxFile file, LtxOpener opener) {
    /** Opens the file, which must hold the TXIDs by which it was chosen. */
    LtxReader open() throws IOException {
        LtxReader reader = LtxReader.open(file.key(), opener.open(file));
        LtxHeader header = reader.header();
        if (header.minTxid() != file.minTxid() || header.maxTxid() != file.maxTxid()) {
            try (reader) {
                throw fault(
                        "it holds TXIDs %d to %d, not those in its name".formatted(header.minTxid(), header.maxTxid()));
            }
        }
        return reader;
    }

    CorruptLtxException fault(String fault) {
        return new CorruptLtxException(file.key(), fault);
    }
}
