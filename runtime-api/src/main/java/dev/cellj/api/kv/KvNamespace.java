package dev.cellj.api.kv;

import dev.cellj.api.Body;
import dev.cellj.api.TypeOf;
import dev.cellj.spi.Pages;
import java.io.InputStream;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;

/**
 * A {@code kv_namespaces} binding. A write is durable when it returns, and every later read sees it, on any node.
 *
 * <p>A key has 1 to 512 UTF-8 bytes; another throws {@link IllegalArgumentException}. A value has up to 25 MiB. A call
 * that is refused writes nothing. Thread-safe.
 */
public interface KvNamespace {
    /** The most keys of one read or delete. */
    int MAX_KEYS = 100;

    /** The value as UTF-8 text. */
    default Optional<String> get(String key) {
        return getWithMetadata(key).map(entry -> entry.value().text());
    }

    /** As {@link #get(String)}, for 1 to 100 keys, in their order. */
    default SequencedMap<String, Optional<String>> get(Collection<String> keys) {
        SequencedMap<String, Optional<String>> texts = new LinkedHashMap<>();
        getWithMetadata(keys)
                .forEach((key, found) ->
                        texts.put(key, found.map(entry -> entry.value().text())));
        return texts;
    }

    default Optional<byte[]> getBytes(String key) {
        return getWithMetadata(key).map(entry -> entry.value().bytes());
    }

    default Optional<InputStream> getStream(String key) {
        return getWithMetadata(key).map(entry -> entry.value().stream());
    }

    /** The value read from JSON. Throws {@link dev.cellj.api.ErrorCode#VALUE_MISMATCH} if it is not that type's. */
    default <T> Optional<T> getJson(String key, Class<T> type) {
        return getJson(key, TypeOf.of(type));
    }

    /** As {@link #getJson(String, Class)}, for a generic type. */
    default <T> Optional<T> getJson(String key, TypeOf<T> type) {
        return getWithMetadata(key).map(entry -> entry.value().json(type));
    }

    Optional<KvEntry> getWithMetadata(String key);

    /** As {@link #getWithMetadata(String)}, for 1 to 100 keys, in their order. */
    SequencedMap<String, Optional<KvEntry>> getWithMetadata(Collection<String> keys);

    default void put(String key, String value) {
        put(key, value, KvOptions.none());
    }

    default void put(String key, String value, KvOptions options) {
        put(key, Body.of(value), options);
    }

    default void put(String key, byte[] value) {
        put(key, Body.of(value), KvOptions.none());
    }

    /** Replaces the value, its metadata and its expiry together. A stream is refused as soon as it passes the limit. */
    void put(String key, Body value, KvOptions options);

    default void putJson(String key, Object value) {
        put(key, Body.ofJson(value), KvOptions.none());
    }

    /** Puts the value unless the key has one, and says whether it did. Of racing calls, one does. */
    boolean putIfAbsent(String key, Body value, KvOptions options);

    /** Puts the value if the key still has that {@linkplain KvEntry#version version}, and says whether it did. */
    boolean compareAndSet(String key, long version, Body value, KvOptions options);

    /** Deletes the key if it still has that version, and says whether it did. */
    boolean compareAndDelete(String key, long version);

    /** Deletes the key, if it exists. */
    default void delete(String key) {
        delete(List.of(key));
    }

    /** Deletes those of up to 100 keys that exist, in one step. */
    void delete(Collection<String> keys);

    /** One page of keys, in the order of their UTF-8 bytes. */
    KvPage list(KvListOptions options);

    /** Every key with the prefix, fetched page by page as it is read. It has each key that exists throughout. */
    default Stream<KvKey> keys(String prefix) {
        KvListOptions range = KvListOptions.all().prefix(prefix);
        return Pages.from(list(range), page -> page.cursor().map(range::cursor).map(this::list))
                .flatMap(page -> page.keys().stream());
    }
}
