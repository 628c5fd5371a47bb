package dev.cellj.ltx.restore;

import static dev.cellj.api.ErrorCode.BAD_SETTING;
import static dev.cellj.ltx.Faults.assertCorrupt;
import static dev.cellj.ltx.Faults.assertRefused;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.fixtures.SharedData;
import dev.cellj.ltx.History;
import dev.cellj.ltx.chain.LtxFile;
import dev.cellj.ltx.codec.LtxHeader;
import dev.cellj.ltx.codec.LtxWriter;
import dev.cellj.ltx.codec.PageCompression;
import dev.cellj.spi.page.DatabaseChecksum;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LtxFolderTest {
    private static final String CHECKSUMMED_SHA = "1c8833136ace0cf95b6fcd76875a954401ee396f36baf1c7d6253c5e8881f57b";

    @TempDir
    Path folder;

    @TempDir
    Path outputFolder;

    private Path output;
    private History history;

    @BeforeEach
    void setUp() throws IOException {
        output = outputFolder.resolve("out.db");
        history = new History(1).commit(2, 1, 2).commit(3, 3).commit(3, 1);
    }

    @ParameterizedTest
    @CsvSource({
        "litestream, 0:1-1 0:2-2 0:3-3 0:4-4 0:5-5 0:6-6, 20480, e840827bb53be7e8,"
                + "ee705e74c9788b64f5dc63b9c3dc028ae05aae34f240bad1362d9436c65150e0",
        "checksummed, 0:1-1 1:2-5 0:6-6, 16384, 8432c65d38206ae9," + CHECKSUMMED_SHA,
        "levels, 9:1-3 1:3-6 0:7-7 0:8-8, 28672, b80fb695ccfba5bd,"
                + "6da28ff19518f4cb21b5adac5bcadc46bc22aac152d5b0a2d1c28bf2ef04e333"
    })
    void restoresWhatOtherProgramsWrote(String sample, String plan, long size, String checksum, String sha)
            throws IOException {
        RestoreSummary summary = LtxFolder.restore(SharedData.path("ltx/" + sample), output);

        assertThat(summary.plan().stream()
                        .map(file -> file.level() + ":" + file.minTxid() + "-" + file.maxTxid())
                        .collect(joining(" ")))
                .isEqualTo(plan);
        assertThat(summary.sizeBytes()).isEqualTo(size);
        assertThat(Long.toHexString(summary.checksum())).isEqualTo(checksum);
        assertThat(output).hasDigest("SHA-256", sha);
    }

    @Test
    void levelZeroAloneGivesTheSameDatabase() throws IOException {
        Path level = Files.createDirectory(folder.resolve("0000"));
        for (int txid = 1; txid <= 6; txid++) {
            String name = LtxHeader.fileName(txid, txid);
            Files.copy(SharedData.path("ltx/checksummed/0000/" + name), level.resolve(name));
        }
        assertThat(LtxFolder.restore(folder, output).plan()).hasSize(6);
        assertThat(output).hasDigest("SHA-256", CHECKSUMMED_SHA);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "0000", "ltx/0", "e3/0000", "ltx/e3/0000"})
    void readsEveryLayoutAndIgnoresStrayFiles(String level) throws IOException {
        store(history, level);
        for (String stray : List.of(".DS_Store", "notes.ltx", LtxHeader.fileName(9, 9) + ".tmp")) {
            Files.writeString(folder.resolve(stray), "stray");
            Files.writeString(folder.resolve(level).resolve(stray), "stray");
        }
        assertThat(LtxFolder.restore(folder, output).txid()).isEqualTo(3);
        assertThat(output).hasBinaryContent(history.database());
        assertThat(outputFolder.toFile().list()).containsExactly("out.db");
    }

    @Test
    void aNewerEpochGoesOnFromAnOlderOne() throws IOException {
        store(new History(1).commit(2, 1, 2).commit(3, 3).commit(3, 2).commit(1), "ltx/e9/0000");
        List<Path> newer = store(history, "ltx/e10/0000");
        Files.delete(newer.get(0));
        Files.delete(newer.get(1));
        LtxFolder.restore(folder, output);
        assertThat(output).hasBinaryContent(history.database());
    }

    @Test
    void aCutFileOrAGapLeavesNoOutput() throws IOException {
        List<Path> files = store(history, "0000");
        byte[] bytes = Files.readAllBytes(files.get(1));
        Files.write(files.get(1), Arrays.copyOf(bytes, bytes.length - 1));
        assertCorrupt(() -> LtxFolder.restore(folder, output), files.get(1).toString(), "cut short");
        Files.delete(files.get(1));
        assertCorrupt(() -> LtxFolder.restore(folder, output), files.get(2).toString(), "TXID 2");
        assertThat(outputFolder).isEmptyDirectory();
    }

    @Test
    void aFolderMustHoldExactlyOneHistory() throws IOException {
        assertRefused(BAD_SETTING, () -> LtxFolder.restore(folder.resolve("typo"), output), "typo is not a folder");
        assertCorrupt(() -> LtxFolder.restore(folder, output), folder + " holds no LTX files");
        store(history, "0000");
        assertRefused(BAD_SETTING, () -> LtxFolder.restore(folder, outputFolder.resolve("a/b.db")), "no folder");
        store(history, "ltx/0");
        assertRefused(BAD_SETTING, () -> LtxFolder.restore(folder, output), "two layouts");
        assertThat(outputFolder).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.db", "out.db-wal", "out.db-shm", "out.db-journal"})
    void neverWritesOverOrBesideAnotherDatabase(String name) throws IOException {
        store(history, "0000");
        Path existing = Files.writeString(outputFolder.resolve(name), "precious");
        assertRefused(BAD_SETTING, () -> LtxFolder.restore(folder, output), existing.toString());
        assertThat(existing).hasContent("precious");
        assertThat(outputFolder.toFile().list()).containsExactly(name);
    }

    @Test
    void theLockPageIsRestoredAsZeros() throws IOException {
        int pageSize = 65_536;
        int lockPage = DatabaseChecksum.lockPage(pageSize);
        byte[] page = new byte[pageSize];
        page[0] = 7;
        byte[] block = new byte[PageCompression.maxBlockBytes(pageSize)];
        int length = PageCompression.compress(page, block, 0);
        Path level = Files.createDirectory(folder.resolve("0009"));
        try (OutputStream out = Files.newOutputStream(level.resolve(LtxHeader.fileName(1, 1)))) {
            var writer = new LtxWriter(out, new LtxHeader(pageSize, lockPage + 1, 1, 1, Instant.EPOCH, false, 0));
            for (int pageNumber = 1; pageNumber <= lockPage + 1; pageNumber++) {
                if (pageNumber != lockPage) {
                    writer.acceptCompressed(pageNumber, page, block, 0, length);
                }
            }
            writer.finish(0);
        }

        // A CRC is linear, so like pages numbered 0 to 16383 cancel out, and these three stand for all.
        long checksum = DatabaseChecksum.EMPTY;
        for (int pageNumber : new int[] {lockPage - 1, lockPage + 1, 0}) {
            checksum = DatabaseChecksum.toggle(checksum, pageNumber, page);
        }
        assertThat(LtxFolder.restore(folder, output).checksum()).isEqualTo(checksum);
        try (var file = new RandomAccessFile(output.toFile(), "r")) {
            assertThat(file.length()).isEqualTo((lockPage + 1L) * pageSize);
            byte[] read = new byte[pageSize];
            file.seek((lockPage - 1L) * pageSize);
            file.readFully(read);
            assertThat(read).isEqualTo(new byte[pageSize]);
            file.readFully(read);
            assertThat(read).isEqualTo(page);
        }
    }

    private List<Path> store(History source, String level) throws IOException {
        Path parent = Files.createDirectories(folder.resolve(level));
        List<Path> paths = new ArrayList<>();
        for (LtxFile file : source.commits()) {
            Path path = parent.resolve(LtxHeader.fileName(file.minTxid(), file.maxTxid()));
            paths.add(Files.write(path, source.bytes(file)));
        }
        return paths;
    }
}
