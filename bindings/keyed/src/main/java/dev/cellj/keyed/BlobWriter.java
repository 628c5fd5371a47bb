package dev.cellj.keyed;

import dev.cellj.api.Body;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.BodySource;
import dev.cellj.spi.binding.Caller;
import dev.cellj.spi.store.ObjectStore;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Turns bodies into {@link Content}, on the caller's node, so that large ones never pass through the cell.
 *
 * @param folder where the blobs go, with a slash at its end
 * @param inlineBytes the most that stays in a row
 * @param maxBytes the most that a body may have
 */
public record BlobWriter(
        Caller caller, Supplier<ObjectStore> store, BlobKeeper keeper, String folder, int inlineBytes, long maxBytes) {
    private static final System.Logger LOG = System.getLogger(BlobWriter.class.getName());
    private static final int STEP_BYTES = 128 << 10;

    /** Takes in the body, through the digests, and then has {@code commit} store its row. A blob that gets no row is deleted. */
    public <T> T write(Body body, List<MessageDigest> digests, Function<Content, T> commit) {
        BodySource source = body.take();
        List<String> reserved = new ArrayList<>();
        try {
            checkSize(source.length());
            if (source instanceof BodySource.Bytes(byte[] bytes) && bytes.length <= inlineBytes) {
                return commit.apply(inline(bytes, digests));
            }
            return commit.apply(caller.outbound("Storing a value", () -> takeIn(source.open(), digests, reserved)));
        } finally {
            source.discard();
            reserved.forEach(this::abandon);
        }
    }

    private Content takeIn(InputStream opened, List<MessageDigest> digests, List<String> reserved) {
        try (InputStream in = opened) {
            byte[] head = in.readNBytes(inlineBytes + 1);
            if (head.length <= inlineBytes) {
                return inline(head, digests);
            }
            reserved.add(keeper.reserve(folder));
            return upload(reserved.getFirst(), new SequenceInputStream(new ByteArrayInputStream(head), in), digests);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private Content upload(String key, InputStream in, List<MessageDigest> digests) {
        AtomicLong size = new AtomicLong();
        try {
            store.get().put(key, out -> {
                byte[] step = new byte[STEP_BYTES];
                for (int count = fill(step, in); count > 0; count = fill(step, in)) {
                    checkSize(size.addAndGet(count));
                    for (MessageDigest digest : digests) {
                        digest.update(step, 0, count);
                    }
                    out.write(step, 0, count);
                }
            });
        } catch (IOException e) {
            throw new CellJException(ErrorCode.UNAVAILABLE, "The store did not take the value: " + e.getMessage(), e);
        }
        return new Content.Stored(List.of(new Content.Blob(key, size.get())));
    }

    /** Unchecked, so that the body's failure is not taken for the store's. */
    private static int fill(byte[] step, InputStream in) {
        try {
            return in.readNBytes(step, 0, step.length);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private static Content inline(byte[] bytes, List<MessageDigest> digests) {
        digests.forEach(digest -> digest.update(bytes));
        return new Content.Inline(bytes);
    }

    private void checkSize(long bytes) {
        if (bytes > maxBytes) {
            throw new CellJException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The value is over the limit of " + maxBytes + " bytes. Nothing was stored.");
        }
    }

    private void abandon(String key) {
        try {
            keeper.abandon(key);
        } catch (CellJException e) {
            LOG.log(System.Logger.Level.DEBUG, "If no row names " + key + ", it stays for a day.", e);
        }
    }

    private static UncheckedIOException unreadable(IOException cause) {
        return new UncheckedIOException(
                "The body could not be read, so nothing was stored: " + cause.getMessage(), cause);
    }
}
