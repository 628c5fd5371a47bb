package dev.cellj.disk;

import dev.cellj.spi.store.ObjectContent;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.System.Logger.Level;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Where one open store writes its objects before they get their names. Each store holds the lock of a numbered folder
 * for as long as it lives, so the files in a folder that can be locked are leftovers.
 */
final class Staging implements AutoCloseable {
    private static final int OPEN_STORE_LIMIT = 1024;
    private static final String LOCK_SUFFIX = ".lock";

    private final Disk disk;
    private final String folder;
    private final Closeable lock;
    private final AtomicLong lastNumber = new AtomicLong();
    private volatile boolean closed;

    private Staging(Disk disk, String folder, Closeable lock) {
        this.disk = disk;
        this.folder = folder;
        this.lock = lock;
    }

    static Staging claim(Disk disk, String parent) throws IOException {
        disk.createFolders(parent);
        for (String name : disk.list(parent)) {
            if (!name.endsWith(LOCK_SUFFIX)) {
                tryClaim(disk, parent + "/" + name).ifPresent(Staging::close);
            }
        }
        for (int number = 0; number < OPEN_STORE_LIMIT; number++) {
            Optional<Staging> staging = tryClaim(disk, parent + "/" + number);
            if (staging.isPresent()) {
                return staging.get();
            }
        }
        throw new IOException(OPEN_STORE_LIMIT + " stores are open on " + disk + " already. Close some.");
    }

    private static Optional<Staging> tryClaim(Disk disk, String folder) throws IOException {
        Optional<Staging> staging = disk.tryLock(folder + LOCK_SUFFIX).map(lock -> new Staging(disk, folder, lock));
        if (staging.isPresent()) {
            try {
                for (String leftover : disk.list(folder)) {
                    disk.delete(folder + "/" + leftover);
                }
                disk.createFolders(folder);
            } catch (IOException e) {
                staging.get().close();
                throw e;
            }
        }
        return staging;
    }

    Batch newBatch() {
        return new Batch();
    }

    @Override
    public void close() {
        closed = true;
        try {
            lock.close();
        } catch (IOException e) {
            System.getLogger("dev.cellj.disk").log(Level.WARNING, "The lock of " + folder + " did not close", e);
        }
    }

    /** The files of one write, for one thread. Closing it deletes those that were not published. */
    final class Batch implements Closeable {
        private final Map<String, String> filesByKey = new LinkedHashMap<>();

        void write(String key, ObjectContent content) throws IOException {
            checkOpen();
            String path = folder + "/" + lastNumber.incrementAndGet();
            try (DiskFile file = disk.create(path)) {
                filesByKey.put(key, path);
                OutputStream out = new BufferedOutputStream(file.writer(0));
                content.writeTo(out);
                out.flush();
            }
        }

        void sync() throws IOException {
            disk.syncAll(filesByKey.values());
        }

        void publish(String key) throws IOException {
            checkOpen();
            disk.createFolders(DiskPaths.parent(key));
            disk.rename(Objects.requireNonNull(filesByKey.get(key)), key);
            filesByKey.remove(key);
        }

        @Override
        public void close() throws IOException {
            // Once the store is closed, these names may be another store's.
            if (!closed) {
                for (String path : filesByKey.values()) {
                    disk.delete(path);
                }
            }
        }

        private void checkOpen() throws IOException {
            if (closed) {
                throw new IOException("The store on " + disk + " is closed.");
            }
        }
    }
}
