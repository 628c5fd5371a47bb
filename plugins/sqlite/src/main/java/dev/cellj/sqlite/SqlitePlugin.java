package dev.cellj.sqlite;

import dev.cellj.spi.Extension;
import dev.cellj.spi.Plugin;
import dev.cellj.spi.sql.OpenCellSql;
import dev.cellj.spi.sql.SqliteFiles;
import java.util.List;

/** Supplies the default {@link OpenCellSql} and {@link SqliteFiles}. It needs native access, and {@code org.sqlite.core} open to it. */
public final class SqlitePlugin implements Plugin {
    @Override
    public int apiVersion() {
        return API_VERSION;
    }

    @Override
    public String name() {
        return "sqlite";
    }

    @Override
    public List<Extension<?>> extensions() {
        return List.of(
                new Extension<>(OpenCellSql.class, name(), SqliteDriver::new),
                new Extension<>(SqliteFiles.class, name(), ForeignFiles::new));
    }
}
