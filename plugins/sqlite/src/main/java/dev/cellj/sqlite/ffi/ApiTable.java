package dev.cellj.sqlite.ffi;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.AccessibleObject;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicLong;
import org.sqlite.core.NativeDB;

/**
 * Finds {@code sqlite3_api_routines}, the table of SQLite's C functions.
 *
 * <p>sqlite-jdbc's library exports none of them, but SQLite hands the table to any extension that it loads. So a
 * scratch connection is given a file system whose "dynamic loader" answers with a Java function. This rests on private
 * details, all of them in this class: {@link NativeDB}'s members, and the file system being a connection's first field.
 */
final class ApiTable {
    private static final int OPEN_READ_WRITE = 2;
    private static final int LOADED_PERMANENTLY = 256;
    private static final AtomicLong TABLE = new AtomicLong();

    private ApiTable() {}

    /** The address of the function in that slot. */
    static long entry(int slot) {
        return Memory.getLong(TABLE.get() + (long) slot * Long.BYTES);
    }

    /** Call once, after the library is loaded and before any {@link Routine} is used. */
    static void find() throws ReflectiveOperationException, SQLException {
        require(ValueLayout.ADDRESS.byteSize() == Long.BYTES, "this is no 64-bit JVM");
        NativeDB scratch = new NativeDB("", "", null);
        opened(NativeDB.class.getDeclaredMethod("_open", String.class, int.class))
                .invoke(scratch, ":memory:", OPEN_READ_WRITE);
        try {
            long connection = opened(NativeDB.class.getDeclaredField("pointer")).getLong(scratch);
            long vfs = Memory.getLong(connection);
            loadExtension(scratch, connection, vfs);
            require(TABLE.get() != 0, "SQLite did not hand over its functions");
            require(Routine.VFS_FIND.call(0) == vfs, "SQLite's functions are not in the expected order");
        } finally {
            opened(NativeDB.class.getDeclaredMethod("_close")).invoke(scratch);
        }
    }

    private static void loadExtension(NativeDB scratch, long connection, long vfs) throws SQLException {
        long entryPoint = Callback.pointer(ResultCode.ERROR, (_, _, table, _, _, _) -> {
            TABLE.set(table);
            return LOADED_PERMANENTLY;
        });
        long loader = Callback.pointer(0, (_, _, _, _, _, _) -> entryPoint);
        try (Arena arena = Arena.ofConfined()) {
            long copy = arena.allocate(VfsLayout.BYTES, Long.BYTES)
                    .copyFrom(Memory.at(vfs, VfsLayout.BYTES))
                    .address();
            Memory.setLong(copy + VfsLayout.DL_OPEN, loader);
            Memory.setLong(copy + VfsLayout.DL_SYM, loader);
            Memory.setLong(connection, copy);
            try {
                scratch.enable_load_extension(true);
                scratch._exec("SELECT load_extension('cellj', 'cellj')");
            } finally {
                Memory.setLong(connection, vfs);
            }
        }
    }

    private static <T extends AccessibleObject> T opened(T member) {
        member.setAccessible(true);
        return member;
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new CellJException(
                    ErrorCode.UNSUPPORTED,
                    "SQLite cannot start: " + otherwise + ". Use a 64-bit JVM and the sqlite-jdbc that CellJ ships.");
        }
    }
}
