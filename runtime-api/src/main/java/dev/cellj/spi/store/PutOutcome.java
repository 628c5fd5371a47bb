package dev.cellj.spi.store;

import java.io.IOException;

/** What became of a conditional write. */
public sealed interface PutOutcome {
    /** The write landed. */
    record Stored(ETag etag) implements PutOutcome {}

    /** The condition did not hold, and nothing changed. */
    record Refused() implements PutOutcome {}

    /** The store failed or did not answer. The write may have landed: read before acting. */
    record Unknown(IOException cause) implements PutOutcome {}
}
