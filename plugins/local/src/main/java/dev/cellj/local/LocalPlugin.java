package dev.cellj.local;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.disk.Disk;
import dev.cellj.disk.FolderStore;
import dev.cellj.disk.LocalDisk;
import dev.cellj.spi.Extension;
import dev.cellj.spi.Host;
import dev.cellj.spi.Plugin;
import dev.cellj.spi.storage.Durability;
import dev.cellj.spi.store.ObjectStore;
import java.io.IOException;
import java.util.List;

/** Supplies the durability {@code local} and the object store {@code folder}, both in the node's data folder. */
public final class LocalPlugin implements Plugin {
    @Override
    public int apiVersion() {
        return API_VERSION;
    }

    @Override
    public String name() {
        return "local";
    }

    @Override
    public List<Extension<?>> extensions() {
        return List.of(
                new Extension<>(
                        Durability.class, "local", host -> open(host, disk -> LocalDurability.open(disk, host))),
                new Extension<>(ObjectStore.class, "folder", host -> open(host, FolderStore::open)));
    }

    private static <T> T open(Host host, Opener<T> opener) {
        try {
            return opener.open(LocalDisk.at(host.dataFolder()));
        } catch (IOException e) {
            throw new CellJException(
                    ErrorCode.BAD_SETTING, "The data folder " + host.dataFolder() + " cannot be used: " + e, e);
        }
    }

    @FunctionalInterface
    private interface Opener<T> {
        T open(Disk disk) throws IOException;
    }
}
