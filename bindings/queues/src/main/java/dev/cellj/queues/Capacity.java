package dev.cellj.queues;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Sql;
import dev.cellj.spi.Settings;
import dev.cellj.spi.queue.Envelope;
import java.util.List;

/** Refuses messages well before the database would, since settling those that it has needs room too. */
final class Capacity {
    private static final long DEFAULT_BYTES = 4L << 30;
    private static final int MIN_BYTES = 1 << 20;
    /** More than a row takes beside its message, even one that just fails to share its page. */
    private static final int BYTES_PER_ROW = 4096;

    private final String queue;
    private final Sql sql;
    private final long maxBytes;
    /** What was free when the database was last measured, less all that has been added since. */
    private long surelyFreeBytes;

    Capacity(String queue, Sql sql, Settings settings) {
        this.queue = queue;
        this.sql = sql;
        maxBytes = maxBytes(settings);
    }

    static long maxBytes(Settings settings) {
        return settings.number("QUEUE_MAX_BYTES", DEFAULT_BYTES, MIN_BYTES, 1L << 50);
    }

    /** A queue that is below its limit takes one more batch, so that a batch of any size gets in at last. */
    void admit(List<Envelope> messages) {
        if (surelyFreeBytes <= 0) {
            surelyFreeBytes = maxBytes - sql.databaseSize();
        }
        if (surelyFreeBytes <= 0) {
            throw new CellJException(
                    ErrorCode.OVERLOADED,
                    "The queue '%s' is full, at %d bytes (CELLJ_QUEUE_MAX_BYTES). Nothing was sent."
                            .formatted(queue, maxBytes));
        }
        messages.forEach(message -> surelyFreeBytes -= BYTES_PER_ROW + message.sizeBytes());
    }
}
