package dev.cellj.kv;

import dev.cellj.api.Body;
import dev.cellj.api.kv.KvEntry;
import dev.cellj.api.kv.KvListOptions;
import dev.cellj.api.kv.KvPage;
import dev.cellj.keyed.Content;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The node's end of {@code cellj kv}. */
record NodeKvService(Function<String, KvClient> namespaces) implements KvService {
    @Override
    public List<Optional<Value>> getSome(String namespace, List<String> keys) {
        Map<String, Optional<KvEntry>> entries = namespaces.apply(namespace).getWithMetadata(keys);
        List<Optional<Value>> values = new ArrayList<>();
        long bytes = 0;
        for (Optional<KvEntry> entry : entries.values()) {
            bytes += entry.map(found -> found.value().length()).orElse(0L);
            if (bytes > CALL_BYTES) {
                break;
            }
            values.add(entry.map(found -> new Value(found.key(), found.value().bytes())));
        }
        return values;
    }

    @Override
    public void put(String namespace, List<Put> puts) {
        KvClient client = namespaces.apply(namespace);
        if (puts.stream().allMatch(put -> put.bytes().length <= KvClient.INLINE_BYTES)) {
            client.entries()
                    .writeAll(puts.stream()
                            .map(put -> new Entries.Write(
                                    client.describe(put.key(), put.options()), new Content.Inline(put.bytes())))
                            .toList());
        } else {
            puts.forEach(put -> client.put(put.key(), Body.of(put.bytes()), put.options()));
        }
    }

    @Override
    public void delete(String namespace, List<String> keys) {
        namespaces.apply(namespace).delete(keys);
    }

    @Override
    public KvPage list(String namespace, KvListOptions options) {
        return namespaces.apply(namespace).list(options);
    }

    @Override
    public Entries.Summary summary(String namespace) {
        return namespaces.apply(namespace).entries().summary();
    }
}
