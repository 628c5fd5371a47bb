package dev.cellj.ltx.codec;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import net.jpountz.xxhash.XXHash32;
import net.jpountz.xxhash.XXHashFactory;

/**
 * Reads a page that is stored as a whole LZ4 frame, as celld and Litestream write them. The library's own frame stream
 * loads native code, and sizes its buffers by what the frame claims.
 */
final class Lz4Frame {
    private static final XXHash32 HASH = XXHashFactory.safeInstance().hash32();
    private static final int MAGIC = 0x184D_2204;
    private static final int VERSION_AND_DICTIONARY_BITS = 0b1100_0011;
    private static final int VERSION_1_WITHOUT_DICTIONARY = 0b0100_0000;
    private static final int HAS_BLOCK_HASHES = 0x10;
    private static final int HAS_CONTENT_SIZE = 0x08;
    private static final int HAS_CONTENT_HASH = 0x04;

    private Lz4Frame() {}

    /** Fills the page, using {@code block} as room for the compressed bytes. */
    static void expand(FileInput in, byte[] block, byte[] page) throws IOException {
        int flags = readDescriptor(in);
        int filled = 0;
        for (int word = readInt(in); word != 0; word = readInt(in)) {
            boolean stored = word < 0;
            int length = word & Integer.MAX_VALUE;
            if (length > (stored ? page.length - filled : block.length)) {
                throw fault(in, "has a block of " + length + " bytes");
            }
            in.read(block, 0, length);
            if ((flags & HAS_BLOCK_HASHES) != 0) {
                checkHash(in, block, length);
            }
            if (stored) {
                System.arraycopy(block, 0, page, filled, length);
                filled += length;
            } else {
                filled += PageCompression.expandPart(in.file(), block, 0, length, page, filled);
            }
        }
        PageCompression.checkWhole(in.file(), filled, page);
        if ((flags & HAS_CONTENT_HASH) != 0) {
            checkHash(in, page, page.length);
        }
    }

    private static int readDescriptor(FileInput in) throws IOException {
        if (readInt(in) != MAGIC) {
            throw fault(in, "lacks its magic number");
        }
        byte flags = in.read(1)[0];
        int length = 2 + ((flags & HAS_CONTENT_SIZE) == 0 ? 0 : Long.BYTES);
        byte[] descriptor = new byte[length + 1];
        descriptor[0] = flags;
        in.read(descriptor, 1, length);
        if ((flags & VERSION_AND_DICTIONARY_BITS) != VERSION_1_WITHOUT_DICTIONARY
                || descriptor[length] != (byte) (HASH.hash(descriptor, 0, length, 0) >> 8)) {
            throw fault(in, "has a damaged or unknown descriptor");
        }
        return flags;
    }

    private static void checkHash(FileInput in, byte[] bytes, int length) throws IOException {
        if (readInt(in) != HASH.hash(bytes, 0, length, 0)) {
            throw fault(in, "does not match its checksum");
        }
    }

    private static int readInt(FileInput in) throws IOException {
        return ByteBuffer.wrap(in.read(Integer.BYTES))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getInt();
    }

    private static CorruptLtxException fault(FileInput in, String fault) {
        return new CorruptLtxException(in.file(), "the LZ4 frame around byte " + in.offset() + " " + fault);
    }
}
