package dev.cellj.kv;

import dev.cellj.api.kv.KvKey;
import dev.cellj.api.kv.KvListOptions;
import dev.cellj.api.kv.KvOptions;
import dev.cellj.api.kv.KvPage;
import java.util.List;
import java.util.Optional;

/** What {@code cellj kv} asks of a node. */
interface KvService {
    /** What one call may carry of values. */
    int CALL_BYTES = 30 << 20;

    /** The values of the first of up to 100 keys: as many as fit in a reply, and at least one. */
    List<Optional<Value>> getSome(String namespace, List<String> keys);

    void put(String namespace, List<Put> puts);

    void delete(String namespace, List<String> keys);

    KvPage list(String namespace, KvListOptions options);

    Entries.Summary summary(String namespace);

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Value(KvKey key, byte[] bytes) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Put(String key, byte[] bytes, KvOptions options) {}
}
