package dev.cellj.api;

import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A cell's database, as SQL and as keys and values. Every call keeps the turn, and throws {@link ErrorCode#OFF_TURN}
 * without it. A turn's writes commit together when it ends, and are durable before anything leaves the cell.
 *
 * <p>Keys sort by their UTF-8 bytes. Values are copied in and out; a key and its value may take 2,200,000 bytes. A
 * call that is refused writes nothing.
 */
public interface Storage {
    Sql sql();

    /** The value, or empty if the key is absent or holds null; {@link #contains} tells which. */
    default <T> Optional<T> get(String key, Class<T> type) {
        return get(key, TypeOf.of(type));
    }

    /** As {@link #get(String, Class)}, for a generic type. */
    <T> Optional<T> get(String key, TypeOf<T> type);

    /** Those of the keys that exist, in key order. A stored null is a null value. */
    default <T> SequencedMap<String, T> get(Collection<String> keys, Class<T> type) {
        return get(keys, TypeOf.of(type));
    }

    /** As {@link #get(Collection, Class)}, for a generic type. */
    <T> SequencedMap<String, T> get(Collection<String> keys, TypeOf<T> type);

    boolean contains(String key);

    /** The entries in a range. A stored null is a null value. */
    default <T> SequencedMap<String, T> list(ListOptions options, Class<T> type) {
        return list(options, TypeOf.of(type));
    }

    /** As {@link #list(ListOptions, Class)}, for a generic type. */
    <T> SequencedMap<String, T> list(ListOptions options, TypeOf<T> type);

    void put(String key, @Nullable Object value);

    /** Stores all of the entries or none. */
    void put(Map<String, ? extends @Nullable Object> entries);

    /** Deletes the key, and says whether it existed. */
    boolean delete(String key);

    /** Deletes the keys, and says how many existed. */
    int delete(Collection<String> keys);

    /** Removes all keys, all SQL objects and the alarm. Not allowed inside a transaction. */
    void deleteAll();

    /** Returns once every earlier write is durable, admitting no other event. Not allowed inside a transaction. */
    void sync();

    /**
     * Runs the work so that a throw undoes its writes, and only those. Transactions nest. No other event runs inside
     * one, and nothing may leave the cell from it. After 30 seconds the cell resets.
     */
    <T extends @Nullable Object> T transaction(Callable<T> work);

    /** As {@link #transaction(Callable)}, with no result. */
    default void transaction(Action work) {
        this.<@Nullable Void>transaction(Actions.callable(work));
    }

    /** As {@link #transaction(Callable)}, for work that may roll back without throwing. */
    <T extends @Nullable Object> T transaction(Transaction.Work<T> work);

    /** Sets the cell's one alarm, replacing any other. A past time fires at once. */
    void setAlarm(Instant time);
}
