package dev.cellj.api.r2;

import dev.cellj.api.Body;
import java.util.List;

/**
 * An object on its way in parts, which may come in any order and from any node. Once it is completed or aborted, using
 * it throws {@link dev.cellj.api.ErrorCode#BAD_REQUEST}. Thread-safe.
 */
public interface R2MultipartUpload {
    String key();

    String uploadId();

    /** Stores a part of up to 5 GiB, in place of any other with its number, which is from 1 to 10,000. */
    Part uploadPart(int partNumber, Body body);

    /**
     * Makes the object of these parts, in the order of their numbers, and drops the others.
     *
     * @throws dev.cellj.api.CellJException {@link dev.cellj.api.ErrorCode#BAD_REQUEST}, leaving the upload open, unless all
     *     but the last have one size of at least 5 MiB, and the last is no larger
     */
    R2Object complete(List<Part> parts);

    /** Drops the parts. It does nothing to an upload that has ended. */
    void abort();

    /** A part as it was stored. */
    record Part(int partNumber, String etag) {}
}
