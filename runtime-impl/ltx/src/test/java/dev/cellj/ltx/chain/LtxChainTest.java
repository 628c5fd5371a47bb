package dev.cellj.ltx.chain;

import static dev.cellj.ltx.Faults.assertCorrupt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.fixtures.SharedData;
import dev.cellj.ltx.History;
import dev.cellj.ltx.codec.LtxHeader;
import dev.cellj.ltx.codec.LtxReader;
import dev.cellj.ltx.codec.LtxWriter;
import dev.cellj.spi.page.PageSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LtxChainTest {
    @TempDir
    Path scratch;

    private int open;
    private int mostOpen;

    @Test
    void compactsAsTheGoLibraryDoes() throws IOException {
        Path samples = SharedData.path("ltx/checksummed");
        List<LtxFile> files = IntStream.rangeClosed(2, 5)
                .mapToObj(txid -> LtxLayout.parse("0000/" + LtxHeader.fileName(txid, txid), 0)
                        .orElseThrow())
                .toList();
        var out = new ByteArrayOutputStream();
        new LtxChain(files, file -> Files.newInputStream(samples.resolve(file.key())), scratch).compactTo(out);

        Path theirs = samples.resolve("0001/" + LtxHeader.fileName(2, 5));
        try (var expected = LtxReader.open("theirs", Files.newInputStream(theirs));
                var actual = LtxReader.open("ours", new ByteArrayInputStream(out.toByteArray()))) {
            assertThat(actual.header()).isEqualTo(expected.header());
            while (expected.next()) {
                assertThat(actual.next()).isTrue();
                assertThat(actual.pageNumber()).isEqualTo(expected.pageNumber());
                assertThat(actual.page()).isEqualTo(expected.page());
            }
            assertThat(actual.next()).isFalse();
            assertThat(actual.finish()).isEqualTo(expected.finish());
        }
    }

    @Test
    void aPageThatWasCutOffDoesNotComeBack() throws IOException {
        History history =
                new History(1).checksummed(false).commit(3, 1, 2, 3).commit(1).commit(3, 3);
        LtxFile merged = history.compact(history.commits().subList(1, 3), scratch);
        assertThat(history.restore(List.of(history.commits().getFirst(), merged), scratch))
                .isEqualTo(history.database());
    }

    @Test
    void aFileOfAnotherHistoryIsRefused() throws IOException {
        History history = new History(1).commit(2, 1, 2).commit(2, 1).commit(2, 1);
        History other = new History(2).commit(2, 1, 2).commit(2, 1).commit(2, 1);
        LtxFile last = history.commits().getLast();
        history.replace(last, other.bytes(other.commits().getLast()));
        assertCorrupt(() -> history.compact(history.commits().subList(1, 3), scratch), last.key(), "follows");
    }

    @Test
    void theFinalChecksumFindsWhatFilesWithoutChecksumsHide() throws IOException {
        History history = new History(1)
                .checksummed(false)
                .commit(2, 1, 2)
                .checksummed(true)
                .commit(2, 1);
        History other = new History(2).checksummed(false).commit(2, 1, 2);
        history.replace(
                history.commits().getFirst(), other.bytes(other.commits().getFirst()));
        assertCorrupt(() -> history.restore(history.commits(), scratch), "the files up to it give");
    }

    @Test
    void aDamagedFileIsFoundThoughNoneOfItsPagesIsUsed() throws IOException {
        History history = new History(1).commit(1, 1);
        for (int i = 0; i < 100; i++) {
            history.commit(1, 1);
        }
        LtxFile damaged = history.commits().get(70);
        history.replace(damaged, Arrays.copyOf(history.bytes(damaged), (int) damaged.sizeBytes() - 1));
        assertCorrupt(() -> history.restore(history.commits(), scratch), damaged.key());
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void aFileThatDoesNotFitItsPlaceIsRefused() throws IOException {
        History history = new History(1).commit(1, 1).commit(1, 1);
        LtxFile last = history.commits().getLast();
        history.replace(last, withoutPages(512, 1, 3));
        assertCorrupt(() -> history.restore(history.commits(), scratch), last.key(), "not those in its name");
        history.replace(last, withoutPages(1024, 1, 2));
        assertCorrupt(() -> history.restore(history.commits(), scratch), last.key(), "1024 bytes");
        history.replace(last, withoutPages(512, Integer.MAX_VALUE, 2));
        assertCorrupt(() -> history.restore(history.commits(), scratch), last.key(), "no file holds pages");
    }

    @Test
    void aChainHasNoGapAndARestoreStartsWithASnapshot() throws IOException {
        History history = new History(1).commit(1, 1).commit(1, 1).commit(1, 1);
        List<LtxFile> files = history.commits();
        assertCorrupt(() -> history.compact(List.of(files.get(0), files.get(2)), scratch), "TXID 2");
        assertCorrupt(() -> history.restore(files.subList(1, 3), scratch), "TXID 1");
    }

    @Test
    void aSourceGivesItsPagesAndTellsWhenItIsClosed() throws IOException {
        History history = new History(1).commit(2, 1, 2).commit(3, 3);
        var closed = new AtomicBoolean();
        List<Integer> pages = new ArrayList<>();
        try (PageSource source = history.chain(history.commits(), scratch).pageSource(() -> closed.set(true))) {
            assertThat(source.pageCount()).isEqualTo(3);
            source.copyTo((pageNumber, _) -> pages.add(pageNumber));
            assertThat(closed).isFalse();
        }
        assertThat(pages).containsExactly(1, 2, 3);
        assertThat(closed).isTrue();
    }

    @Test
    void tenThousandFilesNeedFewDescriptors() throws IOException {
        int[] allPages = IntStream.rangeClosed(1, 100).toArray();
        History history = new History(1).checksummed(false);
        for (int i = 0; i < 10_000; i++) {
            history.commit(100, i < 200 ? allPages : new int[] {1 + i % 97});
        }
        var out = new ByteArrayOutputStream();
        new LtxChain(history.commits(), file -> counted(history.open(file)), scratch)
                .restoreTo((_, page) -> out.write(page));

        assertThat(out.toByteArray()).isEqualTo(history.database());
        assertThat(mostOpen).isBetween(2, LtxChain.MAX_OPEN_FILES);
        assertThat(open).isZero();
        assertThat(scratch).isEmptyDirectory();
    }

    private InputStream counted(InputStream stream) {
        open++;
        mostOpen = Math.max(mostOpen, open);
        return new FilterInputStream(stream) {
            @Override
            public void close() {
                open--;
            }
        };
    }

    private static byte[] withoutPages(int pageSize, int pageCount, long txid) throws IOException {
        var out = new ByteArrayOutputStream();
        new LtxWriter(out, new LtxHeader(pageSize, pageCount, txid, txid, Instant.EPOCH, false, 0)).finish(0);
        return out.toByteArray();
    }
}
