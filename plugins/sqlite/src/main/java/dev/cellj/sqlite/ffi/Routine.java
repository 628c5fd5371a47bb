package dev.cellj.sqlite.ffi;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Collections;

/**
 * SQLite's C functions, by their slot in {@code sqlite3ext.h}.
 *
 * <p>Linking a shape costs start-up time, so most share one: on a 64-bit platform an {@code int} or a pointer takes one
 * word, and a function ignores words past its last parameter. An {@code int} result must be narrowed before use.
 */
public enum Routine {
    BIND_BLOB(2),
    BIND_DOUBLE(3),
    BIND_INT64(5),
    BIND_PARAMETER_COUNT(7),
    BIND_TEXT(10),
    COLUMN_BLOB(19),
    COLUMN_BYTES(20),
    COLUMN_COUNT(22),
    COLUMN_DOUBLE(27),
    COLUMN_INT64(29),
    COLUMN_NAME(30),
    COLUMN_TEXT(36),
    COLUMN_TYPE(38),
    CREATE_FUNCTION(45),
    ERRMSG(53),
    EXEC(55),
    FINALIZE(57),
    FREE(58),
    GET_AUTOCOMMIT(60),
    INTERRUPT(64),
    PROGRESS_HANDLER(75),
    RESET(77),
    SET_AUTHORIZER(91),
    STEP(94),
    OVERLOAD_FUNCTION(115),
    PREPARE_V2(116),
    CLEAR_BINDINGS(118),
    OPEN_V2(135),
    VFS_FIND(141),
    VFS_REGISTER(142),
    VFS_UNREGISTER(143),
    LIMIT(151),
    SQL(153),
    DB_CONFIG(163),
    DB_STATUS(165),
    STMT_STATUS(170),
    CLOSE_V2(179),
    DB_RELEASE_MEMORY(182),
    STMT_READONLY(185),
    AUTO_EXTENSION(192),
    MALLOC64(197),
    STMT_ISEXPLAIN(241),
    DROP_MODULES(243),
    TOTAL_CHANGES64(254);

    private static final MethodHandle GENERAL = link(words(8));
    private static final MethodHandle QUICK = link(words(3), Linker.Option.critical(false));
    private static final MethodHandle VARIADIC = link(words(5), Linker.Option.firstVariadicArg(2));

    /** Has {@code SQLITE_TRANSIENT} copy bound bytes. */
    private static final long COPY = -1;

    private final long address;

    Routine(int slot) {
        address = ApiTable.entry(slot);
    }

    public long call(long a) {
        return call(a, 0, 0, 0, 0);
    }

    public long call(long a, long b, long c) {
        return call(a, b, c, 0, 0);
    }

    /** Calls a function that may take long or call back. Parameters past the fifth get zero. */
    public long call(long a, long b, long c, long d, long e) {
        try {
            return (long) GENERAL.invokeExact(function(), a, b, c, d, e, 0L, 0L, 0L);
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }

    public long quick(long a) {
        return quick(a, 0, 0);
    }

    public long quick(long a, long b) {
        return quick(a, b, 0);
    }

    /** Calls a function that returns at once and never calls back, without a change of thread state. */
    public long quick(long a, long b, long c) {
        try {
            return (long) QUICK.invokeExact(function(), a, b, c);
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }

    /** Calls {@link #BIND_TEXT} or {@link #BIND_BLOB}. */
    public int bind(long statement, long index, byte[] value) {
        try {
            return (int) (long) BytesShape.BIND.invokeExact(
                    function(), statement, index, MemorySegment.ofArray(value), (long) value.length, COPY);
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }

    public static int bindDouble(long statement, long index, double value) {
        try {
            return (int) (long) RealShapes.BIND.invokeExact(BIND_DOUBLE.function(), statement, index, value);
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }

    public static double columnDouble(long statement, long column) {
        try {
            return (double) RealShapes.COLUMN.invokeExact(COLUMN_DOUBLE.function(), statement, column);
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }

    public static int dbConfig(long connection, long option, long a, long b, long c) {
        try {
            return (int) (long) VARIADIC.invokeExact(DB_CONFIG.function(), connection, option, a, b, c);
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }

    private MemorySegment function() {
        return MemorySegment.ofAddress(address);
    }

    private static FunctionDescriptor words(int count) {
        return FunctionDescriptor.of(
                JAVA_LONG, Collections.nCopies(count, JAVA_LONG).toArray(MemoryLayout[]::new));
    }

    @SuppressWarnings("restricted")
    private static MethodHandle link(FunctionDescriptor shape, Linker.Option... options) {
        return Linker.nativeLinker().downcallHandle(shape, options);
    }

    private static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return new IllegalStateException("A call into SQLite failed", thrown);
    }

    /** Linked on first use. */
    private static final class BytesShape {
        static final MethodHandle BIND =
                link(words(2).appendArgumentLayouts(ADDRESS, JAVA_LONG, JAVA_LONG), Linker.Option.critical(true));
    }

    /** Linked on first use. */
    private static final class RealShapes {
        static final MethodHandle BIND =
                link(words(2).appendArgumentLayouts(JAVA_DOUBLE), Linker.Option.critical(false));
        static final MethodHandle COLUMN =
                link(words(2).changeReturnLayout(JAVA_DOUBLE), Linker.Option.critical(false));
    }
}
