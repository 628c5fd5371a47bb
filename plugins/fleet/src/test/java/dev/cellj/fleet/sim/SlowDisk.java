package dev.cellj.fleet.sim;

import dev.cellj.disk.Disk;
import dev.cellj.disk.DiskFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** A disk whose syncs take time, so that other threads run, and the power can fail, between a write and its sync. */
record SlowDisk(Disk disk, Runnable delay) implements Disk {
    @Override
    public DiskFile create(String path) throws IOException {
        return new SlowFile(disk.create(path), delay);
    }

    @Override
    public DiskFile open(String path) throws IOException {
        return new SlowFile(disk.open(path), delay);
    }

    @Override
    public void createFolders(String path) throws IOException {
        disk.createFolders(path);
    }

    @Override
    public void sync(String path) throws IOException {
        delay.run();
        disk.sync(path);
    }

    @Override
    public void syncAll(Collection<String> paths) throws IOException {
        delay.run();
        disk.syncAll(paths);
    }

    @Override
    public List<String> list(String folder) throws IOException {
        return disk.list(folder);
    }

    @Override
    public Optional<Entry> stat(String path) throws IOException {
        return disk.stat(path);
    }

    @Override
    public void rename(String from, String to) throws IOException {
        disk.rename(from, to);
    }

    @Override
    public boolean delete(String path) throws IOException {
        return disk.delete(path);
    }

    @Override
    public Optional<Closeable> tryLock(String path) throws IOException {
        return disk.tryLock(path);
    }

    private record SlowFile(DiskFile file, Runnable delay) implements DiskFile {
        @Override
        public int read(long position, ByteBuffer into) throws IOException {
            return file.read(position, into);
        }

        @Override
        public void write(long position, ByteBuffer bytes) throws IOException {
            file.write(position, bytes);
        }

        @Override
        public long size() throws IOException {
            return file.size();
        }

        @Override
        public void sync() throws IOException {
            delay.run();
            file.sync();
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
