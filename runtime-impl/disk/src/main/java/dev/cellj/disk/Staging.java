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
import java.util.concurrent.ThreadLocalRandom;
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

    /** Starts anywhere, because a claim of the folder's last owner may yet be revoked to its old name. */
    private final AtomicLong lastNumber =
            new AtomicLong(ThreadLocalRandom.current().nextLong());

    private volatile boolean closed;

    private Staging(Disk disk, String folder, Closeable lock) {
        this.disk = disk;
        this.folder = folder;
        this.lock = lock;
    }

    static Staging claim(Disk disk, String parent) throws IOException {
        disk.createFolders(parent);
        for (String name : disk.list(parent)) {
            if (name.matches("[0-9]+")) {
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

    String uniquePath() {
        return folder + "/" + Long.toHexString(lastNumber.incrementAndGet());
    }

    Batch newBatch(Claims claims) {
        return new Batch(claims);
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
        private final Claims claims;

        private Batch(Claims claims) {
            this.claims = claims;
        }

        void write(String key, ObjectContent content) throws IOException {
            checkOpen();
            String path = uniquePath();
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

        boolean publishIf(String key, Claims.Condition condition) throws IOException {
            checkOpen();
            boolean published = claims.putIf(key, Objects.requireNonNull(filesByKey.get(key)), condition);
            if (published) {
                filesByKey.remove(key);
            }
            return published;
        }

        @Override
        public void close() throws IOException {
            for (String path : filesByKey.values()) {
                disk.delete(path);
            }
        }

        private void checkOpen() throws IOException {
            if (closed) {
                throw new IOException("The store on " + disk + " is closed.");
            }
        }
    }
}
