package dev.cellj.kv;

import dev.cellj.api.kv.KvKey;
import dev.cellj.api.kv.KvListOptions;
import dev.cellj.api.kv.KvPage;
import dev.cellj.keyed.BlobKeeper;
import dev.cellj.keyed.Content;
import java.util.List;
import java.util.Optional;

/** What a namespace's cell does. Its callers have checked the limits. An expired key counts as missing. */
interface Entries extends BlobKeeper {
    /** The version of a key that is missing. */
    long ABSENT = 0;

    Optional<Entry> read(String key);

    /** The entries of the first of the keys: as many as fit in a reply, and at least one. */
    List<Optional<Entry>> readSome(List<String> keys);

    void write(KvKey key, Content content);

    boolean writeIf(KvKey key, Content content, long version);

    /** Writes values that fit in their rows, in one step. */
    void writeAll(List<Write> writes);

    void delete(List<String> keys);

    boolean deleteIf(String key, long version);

    KvPage list(KvListOptions options);

    Summary summary();

    record Entry(KvKey key, Content content, long version) {}

    record Write(KvKey key, Content content) {}

    record Summary(long keys, long valueBytes) {}
}
