package dev.cellj.disk;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Lets one thread of one process at a time change the names in a store. */
final class NameLock {
    /** A holder only renames and deletes, so one that takes this long is stopped or its disk is stuck. */
    private static final Duration WAIT_LIMIT = Duration.ofSeconds(10);

    private static final Duration RETRY_PAUSE = Duration.ofMillis(1);
    private static final int KEYS_PER_HOLD = 128;

    private final ReentrantLock threads = new ReentrantLock(true);
    private final Disk disk;
    private final String path;

    NameLock(Disk disk, String path) {
        this.disk = disk;
        this.path = path;
    }

    Closeable acquire() throws IOException {
        threads.lock();
        try {
            Closeable processes = awaitOtherProcesses();
            return () -> {
                try {
                    processes.close();
                } finally {
                    threads.unlock();
                }
            };
        } catch (Throwable e) {
            threads.unlock();
            throw e;
        }
    }

    /** Changes each key under the lock, which it lets go of now and then so that a long list holds nobody up. */
    void forEach(List<String> keys, Change change) throws IOException {
        for (int first = 0; first < keys.size(); first += KEYS_PER_HOLD) {
            try (Closeable _ = acquire()) {
                for (String key : keys.subList(first, Math.min(keys.size(), first + KEYS_PER_HOLD))) {
                    change.apply(key);
                }
            }
        }
    }

    /** Polls, because the system's own wait for a lock has no time limit. */
    private Closeable awaitOtherProcesses() throws IOException {
        boolean interrupted = false;
        try {
            for (long left = WAIT_LIMIT.dividedBy(RETRY_PAUSE); left > 0; left--) {
                Optional<Closeable> lock = disk.tryLock(path);
                if (lock.isPresent()) {
                    return lock.get();
                }
                interrupted |= Thread.interrupted();
                LockSupport.parkNanos(RETRY_PAUSE.toNanos());
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        throw new IOException("Another process has held %s in %s for %d s. Resume it or end it."
                .formatted(path, disk, WAIT_LIMIT.toSeconds()));
    }

    @FunctionalInterface
    interface Change {
        void apply(String key) throws IOException;
    }
}
