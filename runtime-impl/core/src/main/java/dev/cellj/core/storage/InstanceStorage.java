package dev.cellj.core.storage;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.ListOptions;
import dev.cellj.api.Sql;
import dev.cellj.api.Storage;
import dev.cellj.api.Transaction;
import dev.cellj.api.TypeOf;
import dev.cellj.core.turn.Committer;
import dev.cellj.spi.storage.CellStream;
import dev.cellj.values.Values;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The storage that one instance of a cell is handed. */
public final class InstanceStorage implements Storage {
    private final CellDatabase database;
    private final Transactions transactions;
    private final KeyValues keyValues;
    private final StoredName storedName;
    private final Sql sql;

    public InstanceStorage(CellDatabase database, Values values) {
        this.database = database;
        transactions = new Transactions(database);
        keyValues = new KeyValues(database, values);
        storedName = new StoredName(database);
        sql = new WorkerSql(database, transactions);
    }

    /** The name that an earlier activation stored. */
    public Optional<String> storedName() {
        return storedName.read();
    }

    /** Commits the turn; see {@link Committer}. The name goes with the first write, so a mere visit stores nothing. */
    public long commit(Optional<String> name) {
        if (!database.hasWrites()) {
            return Committer.NOTHING;
        }
        name.ifPresent(storedName::save);
        return database.commit(CellStream.NEVER);
    }

    @Override
    public Sql sql() {
        return sql;
    }

    @Override
    public <T> Optional<T> get(String key, TypeOf<T> type) {
        return Optional.ofNullable(entries().get(key, type));
    }

    @Override
    public <T> SequencedMap<String, T> get(Collection<String> keys, TypeOf<T> type) {
        return entries().get(keys, type);
    }

    @Override
    public boolean contains(String key) {
        return entries().contains(key);
    }

    @Override
    public <T> SequencedMap<String, T> list(ListOptions options, TypeOf<T> type) {
        return entries().list(options, type);
    }

    @Override
    public void put(String key, @Nullable Object value) {
        entries().put(key, value);
    }

    @Override
    public void put(Map<String, ? extends @Nullable Object> entries) {
        transaction(() -> entries.forEach(keyValues::put));
    }

    @Override
    public boolean delete(String key) {
        return entries().delete(key);
    }

    @Override
    public int delete(Collection<String> keys) {
        return transaction(() -> (int) keys.stream().filter(keyValues::delete).count());
    }

    @Override
    public void deleteAll() {
        transactions.checkUsable();
        database.turns().exclusion().refuseInTransaction("deleteAll()");
        database.dropEverything();
    }

    @Override
    public void sync() {
        database.turns().exclusion().sync();
    }

    @Override
    public <T extends @Nullable Object> T transaction(Callable<T> work) {
        return transaction(_ -> work.call());
    }

    @Override
    public <T extends @Nullable Object> T transaction(Transaction.Work<T> work) {
        transactions.checkUsable();
        return transactions.run(work);
    }

    @Override
    public void setAlarm(Instant time) {
        throw new CellJException(ErrorCode.UNSUPPORTED, "This version of CellJ has no alarms.");
    }

    private KeyValues entries() {
        transactions.checkUsable();
        return keyValues;
    }
}
