package dev.cellj.spi.page;

import java.io.IOException;

/** Takes database pages one at a time. */
@FunctionalInterface
public interface PageSink {
    /**
     * Takes one page.
     *
     * @param pageNumber counts from 1
     * @param page exactly one page, lent for this call only and not to be changed
     */
    void accept(int pageNumber, byte[] page) throws IOException;
}
