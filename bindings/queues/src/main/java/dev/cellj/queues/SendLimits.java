package dev.cellj.queues;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.queue.Envelope;
import java.util.List;

/** What one call may send. */
record SendLimits(int messageBytes, int messages, int totalBytes) {
    void check(List<Envelope> batch) {
        if (batch.isEmpty() || batch.size() > messages) {
            throw new IllegalArgumentException(
                    "A batch takes 1 to %d messages, not %d.".formatted(messages, batch.size()));
        }
        long total = 0;
        for (Envelope message : batch) {
            total += message.sizeBytes();
            if (message.sizeBytes() > messageBytes) {
                throw new CellJException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "A message has %d bytes, over the limit of %d. Nothing was sent."
                                .formatted(message.sizeBytes(), messageBytes));
            }
        }
        if (total > totalBytes) {
            throw new CellJException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The batch has %d bytes, over the limit of %d. Nothing was sent.".formatted(total, totalBytes));
        }
    }
}
