package dev.cellj.ltx;

import dev.cellj.ltx.chain.LtxChain;
import dev.cellj.ltx.chain.LtxFile;
import dev.cellj.ltx.chain.LtxLayout;
import dev.cellj.ltx.codec.LtxHeader;
import dev.cellj.ltx.codec.LtxWriter;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Epoch;
import dev.cellj.spi.page.DatabaseChecksum;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A database kept as a plain array, and the LTX files of its commits: the model that merges are compared with. */
public final class History {
    public static final int PAGE_SIZE = 512;

    private final Random random;
    private final List<LtxFile> commits = new ArrayList<>();
    private final Map<LtxFile, byte[]> contents = new HashMap<>();
    private byte[] database = new byte[0];
    private boolean checksummed = true;

    public History(long seed) {
        random = new Random(seed);
    }

    public History checksummed(boolean on) {
        checksummed = on;
        return this;
    }

    /** Sets the length, and gives those pages new content. */
    public History commit(int pageCount, int... changed) throws IOException {
        long txid = commits.size() + 1L;
        long before = checksummed && txid > 1 ? checksum() : 0;
        var out = new ByteArrayOutputStream();
        var writer = new LtxWriter(
                out, new LtxHeader(PAGE_SIZE, pageCount, txid, txid, Instant.ofEpochSecond(txid), checksummed, before));
        database = Arrays.copyOf(database, pageCount * PAGE_SIZE);
        for (int pageNumber : changed) {
            byte[] noise = new byte[random.nextBoolean() ? PAGE_SIZE : 40];
            random.nextBytes(noise);
            byte[] page = Arrays.copyOf(noise, PAGE_SIZE);
            System.arraycopy(page, 0, database, (pageNumber - 1) * PAGE_SIZE, PAGE_SIZE);
            writer.accept(pageNumber, page);
        }
        commits.add(add(0, txid, txid, writer.finish(checksummed ? checksum() : 0), out));
        return this;
    }

    public LtxFile compact(List<LtxFile> files, Path scratch) throws IOException {
        var out = new ByteArrayOutputStream();
        long size = chain(files, scratch).compactTo(out);
        return add(1, files.getFirst().minTxid(), files.getLast().maxTxid(), size, out);
    }

    public byte[] restore(List<LtxFile> files, Path scratch) throws IOException {
        var out = new ByteArrayOutputStream();
        chain(files, scratch).restoreTo((_, page) -> out.write(page));
        return out.toByteArray();
    }

    public LtxChain chain(List<LtxFile> files, Path scratch) {
        return new LtxChain(files, this::open, scratch);
    }

    public InputStream open(LtxFile file) {
        return new ByteArrayInputStream(bytes(file));
    }

    public List<LtxFile> commits() {
        return commits;
    }

    public byte[] bytes(LtxFile file) {
        return contents.get(file);
    }

    public void replace(LtxFile file, byte[] bytes) {
        contents.put(file, bytes);
    }

    public byte[] database() {
        return database;
    }

    public long checksum() {
        long checksum = DatabaseChecksum.EMPTY;
        for (int at = 0; at < database.length; at += PAGE_SIZE) {
            checksum = DatabaseChecksum.toggle(
                    checksum, at / PAGE_SIZE + 1, Arrays.copyOfRange(database, at, at + PAGE_SIZE));
        }
        return checksum;
    }

    private LtxFile add(int level, long min, long max, long size, ByteArrayOutputStream out) {
        String key = LtxLayout.key(new CellKey("Room:a"), Epoch.FIRST, level, min, max);
        LtxFile file = new LtxFile(key, Epoch.FIRST, level, min, max, size);
        contents.put(file, out.toByteArray());
        return file;
    }
}
