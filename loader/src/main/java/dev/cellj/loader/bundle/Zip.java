package dev.cellj.loader.bundle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.loader.bundle.Contents.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** ZIP files. Their directory lists every entry, so all are judged before any is inflated. */
final class Zip implements Format {
    @Override
    public void readInto(Contents contents, Path file) throws IOException {
        checkCount(contents, file);
        try (ZipFile zip =
                ZipFile.builder().setPath(file).setIgnoreLocalFileHeader(true).get()) {
            List<ZipArchiveEntry> entries = Collections.list(zip.getEntries());
            long unclaimedBytes = Files.size(file);
            for (ZipArchiveEntry entry : entries) {
                contents.admit(nameOf(entry), kindOf(entry), entry.getSize());
                unclaimedBytes -= entry.getCompressedSize();
                if (unclaimedBytes < 0) {
                    throw contents.refusal(nameOf(entry), "overlaps another. Pack the bundle again.");
                }
            }
            for (ZipArchiveEntry entry : entries) {
                if (kindOf(entry) == Kind.FILE) {
                    contents.keep(nameOf(entry), inflate(zip, entry, contents));
                }
            }
        }
    }

    @Override
    public void write(Map<String, byte[]> files, OutputStream out) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(out)) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                ZipEntry entry = new ZipEntry(file.getKey());
                entry.setTimeLocal(ENTRY_TIME);
                zip.putNextEntry(entry);
                zip.write(file.getValue());
            }
        }
    }

    /** The JDK counts entries without making an object of each, but unlike Commons Compress cannot tell a link. */
    private static void checkCount(Contents contents, Path file) throws IOException {
        try (var zip = new java.util.zip.ZipFile(file.toFile(), ISO_8859_1)) {
            if (zip.size() > Contents.ENTRY_LIMIT) {
                throw contents.tooMany(zip.stream()
                        .skip(Contents.ENTRY_LIMIT)
                        .findFirst()
                        .orElseThrow()
                        .getName());
            }
        }
    }

    private static byte[] inflate(ZipFile zip, ZipArchiveEntry entry, Contents contents) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            byte[] content = in.readNBytes(Math.toIntExact(entry.getSize()));
            if (in.read() != -1 || in.getChecksum().getValue() != entry.getCrc()) {
                throw contents.refusal(nameOf(entry), "does not match its size or checksum. Copy the bundle again.");
            }
            return content;
        }
    }

    /** As it was written: {@code getName} turns backslashes into slashes. */
    private static String nameOf(ZipArchiveEntry entry) {
        return new String(entry.getRawName(), UTF_8);
    }

    private static Kind kindOf(ZipArchiveEntry entry) {
        return switch (entry.getUnixMode() & UnixStat.FILE_TYPE_FLAG) {
            case 0, UnixStat.FILE_FLAG, UnixStat.DIR_FLAG -> entry.isDirectory() ? Kind.FOLDER : Kind.FILE;
            default -> Kind.OTHER;
        };
    }
}
