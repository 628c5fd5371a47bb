package dev.cellj.disk;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An exclusive lock of the operating system.
 *
 * <p>POSIX drops a process's lock when the process closes any descriptor of the file, so a second attempt in this JVM
 * must be refused before it opens one. The claim is a system property, because each plugin has a copy of this class
 * and a static field would not be shared.
 */
final class LocalLock implements Closeable {
    private final String claim;
    private @Nullable AsynchronousFileChannel channel;

    private LocalLock(String claim) {
        this.claim = claim;
    }

    static Optional<Closeable> tryLock(Path file) throws IOException {
        LocalLock lock = new LocalLock("dev.cellj.disk.lock:" + file);
        if (System.getProperties().putIfAbsent(lock.claim, lock.token()) != null) {
            return Optional.empty();
        }
        boolean held = false;
        try {
            held = lock.acquire(file);
            return held ? Optional.of(lock) : Optional.empty();
        } finally {
            if (!held) {
                lock.close();
            }
        }
    }

    private synchronized boolean acquire(Path file) throws IOException {
        channel = LocalFile.channel(file, CREATE, WRITE);
        return channel.tryLock() != null;
    }

    @Override
    public synchronized void close() throws IOException {
        try {
            if (channel != null) {
                channel.close();
            }
        } finally {
            System.getProperties().remove(claim, token());
        }
    }

    /** Tells this claim from a later one, so that closing twice cannot release another holder's. */
    private String token() {
        return Integer.toString(System.identityHashCode(this));
    }
}
