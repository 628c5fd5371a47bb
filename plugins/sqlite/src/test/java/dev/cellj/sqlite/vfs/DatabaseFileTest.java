package dev.cellj.sqlite.vfs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.spi.page.Commit;
import dev.cellj.spi.page.DatabaseChecksum;
import dev.cellj.spi.page.Position;
import dev.cellj.sqlite.work.PageStore;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DatabaseFileTest {
    private static final int PAGE_SIZE = 4096;
    private static final int LOCK_PAGE = DatabaseChecksum.lockPage(PAGE_SIZE);

    @Test
    void skippedPagesCountButTheLockPageNeverDoes() throws IOException {
        long before = DatabaseChecksum.EMPTY | 42;
        byte[] zeros = new byte[PAGE_SIZE];
        DatabaseFile file = new DatabaseFile(new Zeros(), before);

        file.write((long) LOCK_PAGE * PAGE_SIZE, MemorySegment.ofArray(zeros));

        Commit grown = file.takeCommit();
        List<Integer> pages = new ArrayList<>();
        grown.copyTo((number, _) -> pages.add(number));
        assertThat(pages).containsExactly(LOCK_PAGE - 1, LOCK_PAGE + 1);
        assertThat(grown.checksum())
                .isEqualTo(DatabaseChecksum.toggle(
                        DatabaseChecksum.toggle(before, LOCK_PAGE - 1, zeros), LOCK_PAGE + 1, zeros));

        file.truncate((LOCK_PAGE - 2L) * PAGE_SIZE);
        assertThat(file.takeCommit().checksum()).isEqualTo(before);
    }

    /** Nearly a gibibyte of zeros. */
    private static final class Zeros implements PageStore {
        private int pageCount = LOCK_PAGE - 2;

        @Override
        public int pageSize() {
            return PAGE_SIZE;
        }

        @Override
        public int pageCount() {
            return pageCount;
        }

        @Override
        public void read(int pageNumber, byte[] page) {}

        @Override
        public void write(int pageNumber, byte[] page) {
            pageCount = Math.max(pageCount, pageNumber);
        }

        @Override
        public void truncate(int newCount) {
            pageCount = newCount;
        }

        @Override
        public void close(Position position) {}
    }
}
