package dev.cellj.sqlite;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.Host;
import dev.cellj.spi.page.PageSource;
import dev.cellj.spi.sql.CellSql;
import dev.cellj.spi.sql.OpenCellSql;
import dev.cellj.sqlite.ffi.NativeLibrary;
import dev.cellj.sqlite.ffi.StackHeadroom;
import dev.cellj.sqlite.vfs.DatabaseFiles;
import dev.cellj.sqlite.work.WorkFolder;
import dev.cellj.sqlite.work.WorkingCopy;
import java.io.IOException;
import java.nio.file.Path;

/** Opens each cell's database on a whole working copy. */
final class SqliteDriver implements OpenCellSql {
    private static final long DEFAULT_MAX_KEPT_BYTES = 4L << 30;

    private final SizeLimits limits;
    private final CallSlots slots;
    private final WorkFolder folder;

    SqliteDriver(Host host) {
        limits = SizeLimits.of(host.settings());
        slots = new CallSlots((int) host.settings().number("SQL_MAX_CONCURRENT_CALLS", 128, 1, 10_000));
        long maxKeptBytes = host.settings().number("SQL_MAX_KEPT_BYTES", DEFAULT_MAX_KEPT_BYTES, 0, 1L << 50);
        NativeLibrary.load(host.dataFolder().resolve("native"));
        ConnectionSetup.forgoLookaside();
        Path work = host.dataFolder().resolve("work");
        try {
            folder = WorkFolder.open(work, maxKeptBytes);
        } catch (IOException e) {
            throw new CellJException(
                    ErrorCode.BAD_SETTING,
                    "The folder %s cannot be read (%s). It is safe to delete.".formatted(work, e),
                    e);
        }
    }

    @Override
    public CellSql open(CellKey cell, PageSource pages) throws IOException {
        DatabaseFiles files;
        try (pages) {
            StackHeadroom.require();
            files = new DatabaseFiles(
                    WorkingCopy.of(folder, cell, pages), pages.position().checksum(), folder, limits.scratchBytes());
        }
        try {
            return new SqliteDatabase(files, limits, slots);
        } catch (SqliteFailure e) {
            throw new IOException("The database of %s cannot be opened: %s".formatted(cell, e.getMessage()), e);
        }
    }

    @Override
    public void discard(CellKey cell) throws IOException {
        folder.discard(cell);
    }

    /** Closed databases hold nothing, and kept copies are for the next start too. */
    @Override
    public void close() {}
}
