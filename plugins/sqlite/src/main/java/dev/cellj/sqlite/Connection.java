package dev.cellj.sqlite;

import static java.util.Objects.requireNonNull;

import dev.cellj.spi.sql.Access;
import dev.cellj.sqlite.ffi.Callback;
import dev.cellj.sqlite.ffi.Memory;
import dev.cellj.sqlite.ffi.ResultCode;
import dev.cellj.sqlite.ffi.Routine;
import dev.cellj.sqlite.vfs.DatabaseFiles;
import dev.cellj.sqlite.vfs.Vfs;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A {@code sqlite3*}. One thread at a time uses it, since SQLite's own mutex is off; only {@link #interrupt} may come
 * from another. Errors are {@link SqliteFailure}s.
 */
final class Connection {
    /** Read-write, create, no mutex, extended result codes. */
    private static final int OPEN_FLAGS = 0x2 | 0x4 | 0x8000 | 0x0200_0000;

    private static final int DEFERRED_FOREIGN_KEYS = 10;
    private static final int INSTRUCTIONS_PER_CHECK = 2_000;

    private static final Map<Long, Connection> OPEN = new ConcurrentHashMap<>();
    private static final long AUTHORIZE = Callback.pointer(
            Authorizer.DENY,
            (db, action, first, second, database, _) ->
                    at(db).authorizer.authorize((int) action, first, second, database));
    private static final long CHECK_PROGRESS = Callback.pointer(1, (db, _, _, _, _, _) -> at(db).interrupted ? 1 : 0);

    private final Authorizer authorizer = new Authorizer();
    private final Vfs vfs;
    private final long address;
    private volatile boolean interrupted;
    /** Guarded by this. */
    private boolean closed;

    Connection(DatabaseFiles files, long maxBytes) {
        vfs = new Vfs(files);
        int opened;
        try (Arena arena = Arena.ofConfined()) {
            long out = arena.allocate(ValueLayout.JAVA_LONG).address();
            opened = vfs.whileRegistered(name -> (int) Routine.OPEN_V2.call(name, out, OPEN_FLAGS, name, 0));
            address = Memory.getLong(out);
        }
        try {
            check(opened);
            ConnectionSetup.apply(this, files.pageSize(), maxBytes);
            OPEN.put(address, this);
            check(Routine.SET_AUTHORIZER.call(address, AUTHORIZE, address));
            Routine.PROGRESS_HANDLER.call(address, INSTRUCTIONS_PER_CHECK, CHECK_PROGRESS, address, 0);
        } catch (Throwable e) {
            close();
            throw e;
        }
    }

    private static Connection at(long address) {
        return requireNonNull(OPEN.get(address));
    }

    long address() {
        return address;
    }

    Authorizer authorizer() {
        return authorizer;
    }

    /** Runs the driver's own statements, which are not worth caching. */
    void exec(String sql) {
        authorizer.actFor(Access.RUNTIME);
        try (Arena arena = Arena.ofConfined()) {
            check(Routine.EXEC.call(address, arena.allocateFrom(sql).address(), 0));
        }
    }

    boolean inTransaction() {
        return (int) Routine.GET_AUTOCOMMIT.quick(address) == 0;
    }

    long totalChanges() {
        return Routine.TOTAL_CHANGES64.quick(address);
    }

    /** Says whether they were on. A pragma cannot switch them inside a transaction. */
    boolean enforceForeignKeys(boolean enforced) {
        try (Arena arena = Arena.ofConfined()) {
            var before = arena.allocate(ValueLayout.JAVA_INT);
            check(Routine.dbConfig(address, ConnectionSetup.FOREIGN_KEYS, -1, before.address(), 0));
            check(Routine.dbConfig(address, ConnectionSetup.FOREIGN_KEYS, enforced ? 1 : 0, 0, 0));
            return before.get(ValueLayout.JAVA_INT, 0) != 0;
        }
    }

    boolean hasDeferredViolation() {
        try (Arena arena = Arena.ofConfined()) {
            var nowAndPeak = arena.allocate(ValueLayout.JAVA_INT, 2);
            check(Routine.DB_STATUS.call(
                    address, DEFERRED_FOREIGN_KEYS, nowAndPeak.address(), nowAndPeak.address() + Integer.BYTES, 0));
            return nowAndPeak.get(ValueLayout.JAVA_INT, 0) != 0;
        }
    }

    void check(long resultCode) {
        if ((int) resultCode != ResultCode.OK) {
            throw failure((int) resultCode);
        }
    }

    /** The error that the last call returned. */
    SqliteFailure failure(int resultCode) {
        String refusal = authorizer.refusal();
        return refusal != null
                ? new SqliteFailure(ResultCode.AUTH, refusal)
                : new SqliteFailure(resultCode, Memory.string(Routine.ERRMSG.call(address)));
    }

    /**
     * Ends this and every later statement. SQLite's own flag acts soonest, but is cleared as a statement starts; the
     * progress handler catches what that misses.
     */
    synchronized void interrupt() {
        interrupted = true;
        if (!closed) {
            Routine.INTERRUPT.quick(address);
        }
    }

    /** Call once every statement is closed. */
    void close() {
        synchronized (this) {
            closed = true;
        }
        Routine.CLOSE_V2.call(address);
        // The address may be another connection's by now.
        OPEN.remove(address, this);
        vfs.close();
    }
}
