package dev.cellj.keyed;

import dev.cellj.api.Body;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.BodySource;
import dev.cellj.spi.BulkInputStream;
import dev.cellj.spi.binding.PluginScope;
import dev.cellj.spi.store.ObjectStore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;

/** Part of a value's blobs. It opens each when it is first read, so one that is never read holds nothing. */
public final class BlobStream extends BulkInputStream {
    private final ObjectStore store;
    private final Iterator<Content.Blob> blobs;
    private long toSkip;
    private long remaining;
    private long remainingInBlob;
    private String key = "";
    private volatile InputStream current = nullInputStream();

    private BlobStream(ObjectStore store, List<Content.Blob> blobs, long offset, long length) {
        this.store = store;
        this.blobs = blobs.iterator();
        toSkip = offset;
        remaining = length;
    }

    /** Those bytes of the content, all of which it must have. Reading throws {@link ErrorCode#CORRUPT_DATA} if the store lacks any. */
    public static Body bodyOf(
            Content content, long offset, long length, Supplier<ObjectStore> store, PluginScope scope) {
        if (content instanceof Content.Inline(byte[] bytes)) {
            return Body.from(new BodySource.Bytes(
                    length == bytes.length ? bytes : Arrays.copyOfRange(bytes, (int) offset, (int) (offset + length))));
        }
        return scope.arriving(new BlobStream(store.get(), content.blobs(), offset, length), length);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (length == 0 || remaining == 0) {
            return length == 0 ? 0 : -1;
        }
        try {
            if (remainingInBlob == 0) {
                openNext();
            }
            int count = current.read(into, offset, (int) Math.min(length, remainingInBlob));
            if (count < 0) {
                throw new CellJException(ErrorCode.CORRUPT_DATA, "The stored value " + key + " is cut short.");
            }
            remainingInBlob -= count;
            remaining -= count;
            if (remainingInBlob == 0) {
                current.close();
            }
            return count;
        } catch (NoSuchFileException e) {
            throw new CellJException(
                    ErrorCode.CORRUPT_DATA,
                    "The store lacks the value " + key
                            + ". It was lost, or replaced more than a minute before this read.",
                    e);
        }
    }

    @Override
    public void close() throws IOException {
        current.close();
    }

    private void openNext() throws IOException {
        Content.Blob blob = blobs.next();
        for (; toSkip >= blob.size(); blob = blobs.next()) {
            toSkip -= blob.size();
        }
        key = blob.key();
        remainingInBlob = Math.min(remaining, blob.size() - toSkip);
        // Closed, so that a read after a failure to open cannot go on with a later blob.
        current.close();
        current = store.read(key, toSkip, remainingInBlob);
        toSkip = 0;
    }
}
