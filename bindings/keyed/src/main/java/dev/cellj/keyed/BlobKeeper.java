package dev.cellj.keyed;

/** What the writer of a blob asks of the cell whose row will name it. See {@link LooseBlobs}. */
public interface BlobKeeper {
    /** A new key in the folder. Its blob is deleted unless a row claims it within a day. */
    String reserve(String folder);

    /** Has the blob deleted now, unless a row has claimed it. */
    void abandon(String key);
}
