package dev.cellj.log;

import dev.cellj.ltx.codec.PageCompression;
import dev.cellj.spi.page.Commit;
import dev.cellj.spi.page.DatabaseChecksum;
import dev.cellj.spi.page.PageSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Compresses a small commit's pages, on the appender's thread. It refuses a commit that breaks its contract: once in
 * the log, such a commit could never be folded, and would hold up every other cell.
 */
final class Capture implements PageSink {
    private static final int MIN_PAGE_SIZE = 512;
    private static final int MAX_PAGE_SIZE = 65_536;

    private final Commit commit;
    private final int pageCountBefore;
    private final int lockPage;
    private final byte[] scratch;
    private final List<Entry.Block> blocks;
    private int grownBy;

    private Capture(Commit commit, int pageCountBefore) {
        this.commit = commit;
        this.pageCountBefore = pageCountBefore;
        this.lockPage = DatabaseChecksum.lockPage(commit.pageSize());
        this.scratch = new byte[PageCompression.maxBlockBytes(commit.pageSize())];
        this.blocks = new ArrayList<>(commit.changedPageCount());
    }

    static Entry.Inline of(Commit commit, int pageCountBefore) throws IOException {
        int pageSize = commit.pageSize();
        if (pageSize < MIN_PAGE_SIZE || pageSize > MAX_PAGE_SIZE || Integer.bitCount(pageSize) != 1) {
            throw refusal("its page size is " + pageSize);
        }
        if (commit.pageCount() < 0 || (commit.checksum() & DatabaseChecksum.EMPTY) == 0) {
            throw refusal("it states %d pages and the checksum %016x".formatted(commit.pageCount(), commit.checksum()));
        }
        Capture capture = new Capture(commit, pageCountBefore);
        commit.copyTo(capture);
        return capture.finish();
    }

    static IOException refusal(String fault) {
        return new IOException("The commit is refused, since " + fault + ". This is a fault of the SQL plugin.");
    }

    @Override
    public void accept(int pageNumber, byte[] page) throws IOException {
        int previous = blocks.isEmpty() ? 0 : blocks.getLast().pageNumber();
        if (pageNumber <= previous
                || pageNumber > commit.pageCount()
                || pageNumber == lockPage
                || page.length != commit.pageSize()
                || blocks.size() == commit.changedPageCount()) {
            throw refusal("its page %d, of %d bytes, is out of place".formatted(pageNumber, page.length));
        }
        grownBy += pageNumber > pageCountBefore ? 1 : 0;
        blocks.add(new Entry.Block(pageNumber, Arrays.copyOf(scratch, PageCompression.compress(page, scratch, 0))));
    }

    private Entry.Inline finish() throws IOException {
        int skipped = pageCountBefore < lockPage && lockPage <= commit.pageCount() ? 1 : 0;
        if (grownBy + skipped < commit.pageCount() - pageCountBefore) {
            throw refusal(
                    "it lacks some of the pages from %d to %d".formatted(pageCountBefore + 1, commit.pageCount()));
        }
        return new Entry.Inline(blocks);
    }
}
