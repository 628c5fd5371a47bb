package dev.cellj.loader.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.loader.bundle.Contents.Kind;
import dev.cellj.spi.BulkInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.jspecify.annotations.Nullable;

/** Gzipped tar files. They can only be read in order, so each entry is judged as it comes. */
final class TarGz implements Format {
    /** Commons Compress holds an entry's headers in memory, and recurses once for each. */
    static final int HEADERS_LIMIT_KIB = 128;

    @Override
    public void readInto(Contents contents, Path file) throws IOException {
        try (InputStream packed = new BufferedInputStream(Files.newInputStream(file));
                Meter meter = new Meter(new GZIPInputStream(packed), contents);
                TarArchiveInputStream tar = new NameCheckingStream(meter, contents)) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Kind kind = kindOf(entry);
                contents.admit(entry.getName(), kind, entry.getSize());
                meter.startEntry(entry);
                if (kind == Kind.FILE) {
                    contents.keep(entry.getName(), tar.readAllBytes());
                }
            }
            // The checksum is at the very end.
            meter.transferTo(OutputStream.nullOutputStream());
        }
    }

    @Override
    public void write(Map<String, byte[]> files, OutputStream out) throws IOException {
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(out), UTF_8.name())) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                TarArchiveEntry entry = new TarArchiveEntry(file.getKey());
                entry.setSize(file.getValue().length);
                entry.setModTime(FileTime.from(ENTRY_TIME.toInstant(ZoneOffset.UTC)));
                tar.putArchiveEntry(entry);
                tar.write(file.getValue());
                tar.closeArchiveEntry();
            }
        }
    }

    private static Kind kindOf(TarArchiveEntry entry) {
        return switch (entry.getLinkFlag()) {
            case TarConstants.LF_NORMAL, TarConstants.LF_OLDNORM, TarConstants.LF_DIR -> {
                if (entry.isSparse()) {
                    yield Kind.OTHER;
                }
                yield entry.isDirectory() ? Kind.FOLDER : Kind.FILE;
            }
            default -> Kind.OTHER;
        };
    }

    /**
     * Commons Compress drops the leading slash of a long name. It first reads the short form of that name through
     * {@link #getNextEntry}, where the slash can still be seen.
     */
    private static final class NameCheckingStream extends TarArchiveInputStream {
        private final Contents contents;

        NameCheckingStream(InputStream in, Contents contents) {
            super(in, UTF_8.name());
            this.contents = contents;
        }

        @Override
        public @Nullable TarArchiveEntry getNextEntry() throws IOException {
            TarArchiveEntry entry = super.getNextEntry();
            if (entry != null && entry.getName().startsWith("/")) {
                contents.checkName(entry.getName());
            }
            return entry;
        }
    }

    /** Bounds and charges the bytes that lie between the contents of entries. */
    private static final class Meter extends BulkInputStream {
        private final InputStream in;
        private final Contents contents;
        private String entryName = "(first)";
        private long contentBytesLeft;
        private long headerBytes;

        Meter(InputStream in, Contents contents) {
            this.in = in;
            this.contents = contents;
        }

        void startEntry(TarArchiveEntry entry) {
            entryName = entry.getName();
            contentBytesLeft = entry.getSize();
            headerBytes = 0;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = in.read(buffer, offset, length);
            if (count > 0) {
                long ofContent = Math.min(count, contentBytesLeft);
                contentBytesLeft -= ofContent;
                headerBytes += count - ofContent;
                contents.charge(entryName, count - ofContent);
                if (headerBytes > HEADERS_LIMIT_KIB << 10) {
                    throw contents.refusal(
                            entryName,
                            "adjoins headers past the limit of " + HEADERS_LIMIT_KIB
                                    + " KiB. Pack without extended attributes.");
                }
            }
            return count;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
