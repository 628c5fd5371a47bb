package dev.cellj.benchmarks.storage;

import dev.cellj.api.Env;
import dev.cellj.api.kv.KvKey;
import dev.cellj.api.kv.KvListOptions;
import dev.cellj.api.kv.KvNamespace;
import dev.cellj.api.kv.KvPage;
import dev.cellj.api.r2.R2Bucket;
import dev.cellj.api.r2.R2ListOptions;
import dev.cellj.api.r2.R2Object;
import dev.cellj.api.r2.R2Page;
import java.util.List;
import java.util.Optional;

/** What KV and R2 have in common for a listing. */
sealed interface Store {
    static Store named(String name, Env env) {
        return switch (name) {
            case "kv" -> new Kv(env.get("KV", KvNamespace.class));
            case "kv-few" -> new Kv(env.get("KV_FEW", KvNamespace.class));
            case "r2" -> new R2(env.get("R2", R2Bucket.class));
            case "r2-few" -> new R2(env.get("R2_FEW", R2Bucket.class));
            default -> throw new IllegalArgumentException("No store is named " + name + ".");
        };
    }

    /** Gives the key its own name for a value. */
    void put(String key);

    Page list(Optional<String> cursor);

    record Page(List<String> names, Optional<String> cursor) {}

    record Kv(KvNamespace namespace) implements Store {
        @Override
        public void put(String key) {
            namespace.put(key, key);
        }

        @Override
        public Page list(Optional<String> cursor) {
            KvListOptions all = KvListOptions.all();
            KvPage page = namespace.list(cursor.map(all::cursor).orElse(all));
            return new Page(page.keys().stream().map(KvKey::name).toList(), page.cursor());
        }
    }

    record R2(R2Bucket bucket) implements Store {
        @Override
        public void put(String key) {
            bucket.put(key, key);
        }

        @Override
        public Page list(Optional<String> cursor) {
            R2ListOptions all = R2ListOptions.all();
            R2Page page = bucket.list(cursor.map(all::cursor).orElse(all));
            return new Page(page.objects().stream().map(R2Object::key).toList(), page.cursor());
        }
    }
}
