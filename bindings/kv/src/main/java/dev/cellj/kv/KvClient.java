package dev.cellj.kv;

import dev.cellj.api.Body;
import dev.cellj.api.CellId;
import dev.cellj.api.CellNamespace;
import dev.cellj.api.kv.KvEntry;
import dev.cellj.api.kv.KvKey;
import dev.cellj.api.kv.KvListOptions;
import dev.cellj.api.kv.KvNamespace;
import dev.cellj.api.kv.KvOptions;
import dev.cellj.api.kv.KvPage;
import dev.cellj.keyed.BlobStream;
import dev.cellj.keyed.BlobWriter;
import dev.cellj.keyed.Keys;
import dev.cellj.spi.Host;
import dev.cellj.spi.binding.Caller;
import dev.cellj.spi.store.ObjectStore;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;

/** A namespace as one caller has it. It checks the limits, and moves large values to and from the store itself. */
final class KvClient implements KvNamespace {
    static final int MAX_KEY_BYTES = 512;
    static final int MAX_VALUE_BYTES = 25 << 20;
    static final int INLINE_BYTES = 1 << 20;

    private final Caller caller;
    private final Host host;
    private final CellId id;
    private final Entries entries;

    KvClient(Caller caller, Host host, String namespace) {
        this.caller = caller;
        this.host = host;
        CellNamespace<Entries> cells = caller.cells(KvCell.class, Entries.class);
        id = cells.idFromName(namespace);
        entries = cells.get(id);
    }

    @Override
    public Optional<KvEntry> getWithMetadata(String key) {
        return entries.read(Keys.check(key, MAX_KEY_BYTES)).map(this::open);
    }

    @Override
    public SequencedMap<String, Optional<KvEntry>> getWithMetadata(Collection<String> keys) {
        List<String> names = Keys.check(keys, MAX_KEY_BYTES, MAX_KEYS);
        SequencedMap<String, Optional<KvEntry>> found = new LinkedHashMap<>();
        for (int done = 0; done < names.size(); ) {
            for (Optional<Entries.Entry> entry : entries.readSome(names.subList(done, names.size()))) {
                found.put(names.get(done++), entry.map(this::open));
            }
        }
        return found;
    }

    @Override
    public void put(String key, Body value, KvOptions options) {
        KvKey described = describe(key, options);
        writer().write(value, List.of(), content -> {
            entries.write(described, content);
            return true;
        });
    }

    @Override
    public boolean putIfAbsent(String key, Body value, KvOptions options) {
        return compareAndSet(key, Entries.ABSENT, value, options);
    }

    @Override
    public boolean compareAndSet(String key, long version, Body value, KvOptions options) {
        KvKey described = describe(key, options);
        return writer().write(value, List.of(), content -> entries.writeIf(described, content, version));
    }

    @Override
    public boolean compareAndDelete(String key, long version) {
        return entries.deleteIf(Keys.check(key, MAX_KEY_BYTES), version);
    }

    @Override
    public void delete(Collection<String> keys) {
        if (!keys.isEmpty()) {
            entries.delete(Keys.check(keys, MAX_KEY_BYTES, MAX_KEYS));
        }
    }

    @Override
    public KvPage list(KvListOptions options) {
        return entries.list(options);
    }

    Entries entries() {
        return entries;
    }

    /** The key as a put with these options stores it. */
    KvKey describe(String key, KvOptions options) {
        return describe(key, options, host.time().clock());
    }

    static KvKey describe(String key, KvOptions options, Clock clock) {
        Optional<Instant> expiration =
                options.expirationTtl().map(ttl -> clock.instant().plus(ttl)).or(options::expiration);
        if (expiration.isPresent() && !expiration.get().isAfter(clock.instant())) {
            throw new IllegalArgumentException("The expiration " + expiration.get() + " is not in the future.");
        }
        return new KvKey(Keys.check(key, MAX_KEY_BYTES), expiration, options.metadataJson());
    }

    private KvEntry open(Entries.Entry entry) {
        return new KvEntry(
                entry.key(),
                BlobStream.bodyOf(entry.content(), 0, entry.content().size(), this::store, caller),
                entry.version());
    }

    private BlobWriter writer() {
        return new BlobWriter(caller, this::store, entries, "kv/" + id + "/", INLINE_BYTES, MAX_VALUE_BYTES);
    }

    private ObjectStore store() {
        return host.ports().get(ObjectStore.class);
    }
}
