package dev.cellj.api;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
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

    /** Removes all keys, all SQL objects, the alarm and the timers. Not allowed inside a transaction. */
    void deleteAll();

    /** Returns once every earlier write is durable, admitting no other event. Not allowed inside a transaction. */
    void sync();

    /**
     * Runs the work so that a throw undoes its writes, and only those. Transactions nest. No other event runs inside
     * one, and nothing may leave the cell from it. After 30 seconds the cell resets. The outermost one throws
     * {@link SqlException}, and is undone, if it leaves a deferred foreign key broken.
     */
    <T extends @Nullable Object> T transaction(Callable<T> work);

    /** As {@link #transaction(Callable)}, with no result. */
    default void transaction(Action work) {
        this.<@Nullable Void>transaction(Actions.callable(work));
    }

    /** As {@link #transaction(Callable)}, for work that may roll back without throwing. */
    <T extends @Nullable Object> T transaction(Transaction.Work<T> work);

    /**
     * Starts a transaction that its caller ends, for code that cannot be put in a lambda. It has the same rules, and is
     * rolled back if the event ends first.
     */
    Transaction beginTransaction();

    /**
     * Sets the cell's one alarm, replacing any other. It fires with no request, also after eviction or downtime; a past
     * time fires at once. The cell's class must override {@link Cell#alarm}.
     */
    void setAlarm(Instant time);

    /** When the alarm is next due. Empty in its own handler, until that sets it again. */
    Optional<Instant> getAlarm();

    void deleteAlarm();

    /**
     * Sets one of any number of timers, which work as the alarm does and reach the same handler.
     *
     * @param name not empty, and of at most 1,024 UTF-8 bytes
     */
    void setTimer(String name, Instant time);

    /** As {@link #setTimer}, unless the timer is already set for that time or an earlier one. */
    default void setTimerNoLaterThan(String name, Instant time) {
        if (getTimer(name).map(time::isBefore).orElse(true)) {
            setTimer(name, time);
        }
    }

    /** As {@link #getAlarm}, for a timer. */
    Optional<Instant> getTimer(String name);

    /** Deletes the timer, and says whether it was set. */
    boolean deleteTimer(String name);

    /** The timers whose names are in the range, with when each is next due. */
    SequencedMap<String, Instant> listTimers(ListOptions options);

    /** The last 100 alarms and timers that used up their retries, newest first. */
    List<FailedAlarm> failedAlarms();

    /** Names the database as it is now, once that is durable. Bookmarks sort by time. Not allowed inside a transaction. */
    String getCurrentBookmark();

    /**
     * Names the latest state that history still has from that time or before.
     *
     * @throws CellJException {@link ErrorCode#NO_SUCH_HISTORY} if it has none
     */
    String getBookmarkForTime(Instant time);

    /**
     * Makes the next activation restore the whole database, alarms included, to the bookmark. Start that activation with
     * {@link #sync} and then {@link CellContext#abort}.
     *
     * @return a bookmark of the state just before that restore, which undoes it
     * @throws CellJException {@link ErrorCode#NO_SUCH_HISTORY} if history lacks the bookmark
     */
    String onNextSessionRestoreBookmark(String bookmark);
}
