package dev.cellj.cli.operator;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.page.DatabaseChecksum;
import dev.cellj.spi.page.PageSink;
import dev.cellj.spi.page.PageSource;
import dev.cellj.spi.page.Position;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A database on its way into or out of a cell, in a file that goes when it is closed. So the cell never waits for the
 * operator's end, and never sees an upload that broke off.
 */
final class Spool implements Closeable {
    private static final int PAGE_SIZE = PageSource.DEFAULT_PAGE_SIZE;
    private static final int HEADER_PAGE_SIZE_OFFSET = 16;
    private static final int HEADER_PAGE_COUNT_OFFSET = 28;

    private final FileChannel file;

    private Spool(FileChannel file) {
        this.file = file;
    }

    static Spool in(Path folder) throws IOException {
        return new Spool(FileChannel.open(Files.createTempFile(folder, ".spool", ""), READ, WRITE, DELETE_ON_CLOSE));
    }

    void writePage(int pageNumber, byte[] page) throws IOException {
        long offset = (pageNumber - 1L) * page.length;
        ByteBuffer bytes = ByteBuffer.wrap(page);
        while (bytes.hasRemaining()) {
            file.write(bytes, offset + bytes.position());
        }
    }

    /** The pages written so far. Closing the stream closes this. */
    InputStream intoStream() {
        return Channels.newInputStream(file);
    }

    /** Takes in a whole database. Its pages can be read until this closes. */
    PageSource fillFrom(InputStream database) throws IOException {
        long length = database.transferTo(Channels.newOutputStream(file));
        ByteBuffer header = ByteBuffer.allocate(PAGE_SIZE);
        file.read(header, 0);
        int pageCount = header.getInt(HEADER_PAGE_COUNT_OFFSET);
        if (header.getShort(HEADER_PAGE_SIZE_OFFSET) != PAGE_SIZE || length != (long) pageCount * PAGE_SIZE) {
            throw new CellJException(
                    ErrorCode.BAD_REQUEST,
                    "The %d bytes received are no whole database with pages of %d bytes. Nothing was changed."
                            .formatted(length, PAGE_SIZE));
        }
        return new Pages(pageCount);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private final class Pages implements PageSource {
        private final int pageCount;
        private long checksum = DatabaseChecksum.EMPTY;

        Pages(int pageCount) throws IOException {
            this.pageCount = pageCount;
            copyTo((pageNumber, page) -> checksum = DatabaseChecksum.toggle(checksum, pageNumber, page));
        }

        @Override
        public Position position() {
            return new Position(0, checksum);
        }

        @Override
        public int pageSize() {
            return PAGE_SIZE;
        }

        @Override
        public int pageCount() {
            return pageCount;
        }

        @Override
        public void copyTo(PageSink sink) throws IOException {
            DataInputStream in = new DataInputStream(Channels.newInputStream(file.position(0)));
            byte[] page = new byte[PAGE_SIZE];
            for (int pageNumber = 1; pageNumber <= pageCount; pageNumber++) {
                in.readFully(page);
                if (pageNumber != DatabaseChecksum.lockPage(PAGE_SIZE)) {
                    sink.accept(pageNumber, page);
                }
            }
        }

        /** The file is the spool's. */
        @Override
        public void close() {}
    }
}
