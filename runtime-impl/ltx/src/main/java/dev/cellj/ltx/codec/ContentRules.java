package dev.cellj.ltx.codec;

import dev.cellj.spi.page.DatabaseChecksum;

/** What one file's header, pages and closing checksum must obey. The writer and the reader both hold to it. */
final class ContentRules {
    private static final int MIN_PAGE_SIZE = 512;
    private static final int MAX_PAGE_SIZE = 65_536;

    private final String file;
    private final LtxHeader header;
    private final int lockPage;
    private int lastPage;
    private long snapshotChecksum = DatabaseChecksum.EMPTY;

    ContentRules(String file, LtxHeader header) {
        this.file = file;
        this.header = header;
        int pageSize = header.pageSize();
        if (pageSize < MIN_PAGE_SIZE || pageSize > MAX_PAGE_SIZE || Integer.bitCount(pageSize) != 1) {
            throw fault("its page size, %d, is no power of two from %d to %d"
                    .formatted(pageSize, MIN_PAGE_SIZE, MAX_PAGE_SIZE));
        }
        if (header.pageCount() < 0) {
            throw fault("it claims %d pages, and the most is %d"
                    .formatted(Integer.toUnsignedLong(header.pageCount()), Integer.MAX_VALUE));
        }
        if (header.minTxid() < 1 || header.maxTxid() < header.minTxid()) {
            throw fault("TXIDs %d to %d are no range".formatted(header.minTxid(), header.maxTxid()));
        }
        checkForm("before", header.checksumBefore(), header.checksummed() && !header.isSnapshot());
        lockPage = DatabaseChecksum.lockPage(pageSize);
    }

    void checkPage(int pageNumber, byte[] page) {
        if (page.length != header.pageSize()) {
            throw fault("page %d has %d bytes, not %d".formatted(pageNumber, page.length, header.pageSize()));
        }
        if (pageNumber < 1 || pageNumber > header.pageCount()) {
            throw fault("page %d is outside a database of %d pages"
                    .formatted(Integer.toUnsignedLong(pageNumber), header.pageCount()));
        }
        if (pageNumber <= lastPage) {
            throw fault("page %d comes after page %d".formatted(pageNumber, lastPage));
        }
        if (pageNumber == lockPage) {
            throw fault("it holds the lock page, " + lockPage);
        }
        if (header.isSnapshot()) {
            checkNothingSkippedBefore(pageNumber);
            if (header.checksummed()) {
                snapshotChecksum = DatabaseChecksum.toggle(snapshotChecksum, pageNumber, page);
            }
        }
        lastPage = pageNumber;
    }

    void checkEnd(long checksumAfter) {
        checkForm("after", checksumAfter, header.checksummed());
        if (header.isSnapshot()) {
            checkNothingSkippedBefore(header.pageCount() + 1L);
            if (header.checksummed() && checksumAfter != snapshotChecksum) {
                throw fault("it states the database checksum %016x, but its pages give %016x"
                        .formatted(checksumAfter, snapshotChecksum));
            }
        }
    }

    private void checkNothingSkippedBefore(long pageNumber) {
        long due = lastPage + 1L == lockPage ? lockPage + 1L : lastPage + 1L;
        if (due < pageNumber) {
            throw fault("it is a snapshot, but lacks page " + due);
        }
    }

    private void checkForm(String when, long checksum, boolean expected) {
        if (expected ? (checksum & DatabaseChecksum.EMPTY) == 0 : checksum != 0) {
            throw fault("the database checksum %s it is %016x, but must %s"
                    .formatted(when, checksum, expected ? "have its top bit set" : "be zero"));
        }
    }

    private CorruptLtxException fault(String fault) {
        return new CorruptLtxException(file, fault);
    }
}
