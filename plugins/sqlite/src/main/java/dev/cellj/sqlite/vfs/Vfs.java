package dev.cellj.sqlite.vfs;

import static dev.cellj.sqlite.ffi.ResultCode.CANTOPEN;
import static dev.cellj.sqlite.ffi.ResultCode.FULL;
import static dev.cellj.sqlite.ffi.ResultCode.IOERR;
import static dev.cellj.sqlite.ffi.ResultCode.IOERR_SHORT_READ;
import static dev.cellj.sqlite.ffi.ResultCode.NOTFOUND;
import static dev.cellj.sqlite.ffi.ResultCode.OK;
import static java.util.Objects.requireNonNull;

import dev.cellj.sqlite.ffi.Callback;
import dev.cellj.sqlite.ffi.Memory;
import dev.cellj.sqlite.ffi.Routine;
import dev.cellj.sqlite.ffi.VfsLayout;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongToIntFunction;

/**
 * The file system of one connection, as SQLite's C interface wants it. It ignores file names, so no SQL can reach a
 * real file. Each connection has its own, because that is all that tells whose a nameless temporary file is.
 */
public final class Vfs implements AutoCloseable {
    private static final int OPEN_MAIN_DB = 0x100;
    private static final int SECTOR_BYTES = 512;
    /** Promises that a write harms no neighbouring bytes, so that SQLite journals no page that it does not change. */
    private static final int POWERSAFE_OVERWRITE = 0x1000;

    private static final int NAME_BYTES = 32;

    /** By the address of the {@code sqlite3_vfs}. */
    private static final Map<Long, DatabaseFiles> OWNERS = new ConcurrentHashMap<>();
    /** By the address of the {@code sqlite3_file}. */
    private static final Map<Long, OpenFile> FILES = new ConcurrentHashMap<>();

    private static final long SUCCEED = answer(OK);
    private static final long FILE_METHODS = fileMethods();
    private static final MemorySegment TEMPLATE = template();

    private final long address;

    public Vfs(DatabaseFiles files) {
        address = Routine.MALLOC64.call(VfsLayout.BYTES + NAME_BYTES);
        if (address == 0) {
            throw new OutOfMemoryError("SQLite has no memory for another database");
        }
        Memory.at(address, VfsLayout.BYTES).copyFrom(TEMPLATE);
        Memory.setString(name(), Long.toHexString(address));
        Memory.setLong(address + VfsLayout.NAME, name());
        OWNERS.put(address, files);
    }

    /** Runs {@code open} with the address of this file system's name. SQLite's registry is a list, so it stays short. */
    public int whileRegistered(LongToIntFunction open) {
        Routine.VFS_REGISTER.call(address);
        try {
            return open.applyAsInt(name());
        } finally {
            Routine.VFS_UNREGISTER.call(address);
        }
    }

    /** Call once the connection is closed. */
    @Override
    public void close() {
        OWNERS.remove(address);
        Routine.FREE.call(address);
    }

    private long name() {
        return address + VfsLayout.BYTES;
    }

    /** The platform's own file system, for its clock and randomness, with every way to a file replaced. */
    private static MemorySegment template() {
        MemorySegment template = Arena.global()
                .allocate(VfsLayout.BYTES, Long.BYTES)
                .copyFrom(Memory.at(Routine.VFS_FIND.call(0), VfsLayout.BYTES));
        long vfs = template.address();
        Memory.setInt(vfs + VfsLayout.FILE_BYTES, Long.BYTES);
        Memory.setLong(
                vfs + VfsLayout.OPEN,
                Callback.pointer(
                        CANTOPEN, (self, _, file, flags, flagsOut, _) -> open(self, file, (int) flags, flagsOut)));
        Memory.setLong(vfs + VfsLayout.DELETE, SUCCEED);
        Memory.setLong(vfs + VfsLayout.ACCESS, Callback.pointer(IOERR, (_, _, _, exists, _, _) -> no(exists)));
        Memory.setLong(vfs + VfsLayout.FULL_PATHNAME, Callback.pointer(CANTOPEN, (_, _, _, path, _, _) -> {
            Memory.setString(path, "cell");
            return OK;
        }));
        return template;
    }

    /** A {@code sqlite3_io_methods} of version 1. Nothing is shared or durable, so locks and syncs do nothing. */
    private static long fileMethods() {
        long[] methods = {
            0, // iVersion
            Callback.pointer(IOERR, (file, _, _, _, _, _) -> closeFile(file)),
            onFile((file, into, count, offset) -> read(file, offset, Memory.at(into, (int) count))),
            onFile((file, bytes, count, offset) -> file.write(offset, Memory.at(bytes, (int) count)) ? OK : FULL),
            onFile((file, length, _, _) -> {
                file.truncate(length);
                return OK;
            }),
            SUCCEED, // xSync
            onFile((file, lengthOut, _, _) -> {
                Memory.setLong(lengthOut, file.length());
                return OK;
            }),
            SUCCEED, // xLock
            SUCCEED, // xUnlock
            Callback.pointer(IOERR, (_, reserved, _, _, _, _) -> no(reserved)),
            answer(NOTFOUND), // xFileControl
            answer(SECTOR_BYTES),
            answer(POWERSAFE_OVERWRITE)
        };
        long table = Arena.global()
                .allocate((long) methods.length * Long.BYTES, Long.BYTES)
                .copyFrom(MemorySegment.ofArray(methods))
                .address();
        Memory.setInt(table, 1);
        return table;
    }

    private static int open(long vfs, long file, int flags, long flagsOut) {
        Memory.setLong(file, 0);
        DatabaseFiles owner = requireNonNull(OWNERS.get(vfs));
        FILES.put(file, new OpenFile(owner, (flags & OPEN_MAIN_DB) != 0 ? owner.database() : owner.newScratchFile()));
        Memory.setLong(file, FILE_METHODS);
        if (flagsOut != 0) {
            Memory.setInt(flagsOut, flags);
        }
        return OK;
    }

    private static int closeFile(long file) {
        requireNonNull(FILES.remove(file)).file().close();
        return OK;
    }

    private static int read(VirtualFile file, long offset, MemorySegment into) throws IOException {
        long available = Math.clamp(file.length() - offset, 0, into.byteSize());
        if (available > 0) {
            file.read(offset, into.asSlice(0, available));
        }
        if (available == into.byteSize()) {
            return OK;
        }
        into.asSlice(available).fill((byte) 0);
        return IOERR_SHORT_READ;
    }

    private static int no(long answerOut) {
        Memory.setInt(answerOut, 0);
        return OK;
    }

    private static long answer(int constant) {
        return Callback.pointer(constant, (_, _, _, _, _, _) -> constant);
    }

    private static long onFile(FileMethod method) {
        return Callback.pointer(IOERR, (file, a, b, c, _, _) -> {
            OpenFile open = requireNonNull(FILES.get(file));
            try {
                return open.owner().isUsable() ? method.call(open.file(), a, b, c) : IOERR;
            } catch (Throwable e) {
                open.owner().fail(e);
                return IOERR;
            }
        });
    }

    private interface FileMethod {
        int call(VirtualFile file, long a, long b, long c) throws IOException;
    }

    private record OpenFile(DatabaseFiles owner, VirtualFile file) {}
}
