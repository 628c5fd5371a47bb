package dev.cellj.ltx.codec;

import dev.cellj.spi.page.Crc64;
import dev.cellj.spi.page.PageSink;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.CheckedOutputStream;

/**
 * Streams one LTX file, each page as an LZ4 block. Only the page index is held in memory: about ten bytes a page.
 *
 * <p>It throws {@link CorruptLtxException} rather than finish a file that {@link LtxReader} would refuse. After any
 * failure, what was written must be thrown away. Used by one thread at a time.
 */
public final class LtxWriter implements PageSink {
    private final OutputStream out;
    private final ContentRules rules;
    private final Crc64 crc = new Crc64();
    private final ByteArrayOutputStream index = new ByteArrayOutputStream();
    private final byte[] block;
    private long written;

    /** Starts the file. The stream needs no buffer, and is never closed here. */
    public LtxWriter(OutputStream out, LtxHeader header) throws IOException {
        this.rules = new ContentRules(LtxHeader.fileName(header.minTxid(), header.maxTxid()), header);
        this.out = new BufferedOutputStream(out);
        this.block = new byte[PageCompression.maxBlockBytes(header.pageSize())];
        write(header.encode());
    }

    /** Compresses and adds a page. Page numbers must ascend. */
    @Override
    public void accept(int pageNumber, byte[] page) throws IOException {
        rules.checkPage(pageNumber, page);
        writeFrame(pageNumber, page, block, 0, PageCompression.compress(page, block, 0));
    }

    /** Adds a page that {@link PageCompression} has already compressed. The page itself is needed for the checksum. */
    public void acceptCompressed(int pageNumber, byte[] page, byte[] source, int offset, int length)
            throws IOException {
        rules.checkPage(pageNumber, page);
        writeFrame(pageNumber, page, source, offset, length);
    }

    /**
     * Ends the file and flushes it.
     *
     * @param checksumAfter the database checksum after this file, or 0 if the header is not checksummed
     * @return the file's size in bytes
     */
    public long finish(long checksumAfter) throws IOException {
        rules.checkEnd(checksumAfter);
        write(new byte[Framing.PAGE_HEADER_BYTES]);
        index.writeTo(new CheckedOutputStream(out, crc));
        written += index.size();
        write(Framing.indexEnd(index.size()));
        writeLong(checksumAfter);
        writeLong(Framing.fileChecksum(crc));
        out.flush();
        return written;
    }

    private void writeFrame(int pageNumber, byte[] page, byte[] source, int offset, int length) throws IOException {
        long start = written;
        write(ByteBuffer.allocate(Framing.PAGE_HEADER_BYTES + Integer.BYTES)
                .putInt(pageNumber)
                .putShort(Framing.LZ4_BLOCK)
                .putInt(length)
                .array());
        // The file checksum covers the page, not the block that stands for it.
        crc.update(page);
        out.write(source, offset, length);
        written += length;
        index.writeBytes(Framing.indexEntry(pageNumber, start, written - start));
    }

    private void writeLong(long value) throws IOException {
        write(ByteBuffer.allocate(Long.BYTES).putLong(value).array());
    }

    private void write(byte[] bytes) throws IOException {
        crc.update(bytes);
        out.write(bytes);
        written += bytes.length;
    }
}
