package dev.cellj.sqlite.work;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file in the work folder, which holds a descriptor only while the pool can spare one. One thread at a time uses it.
 * Interrupting that thread does no harm, as it would to a channel. After a failure every use fails.
 */
final class WorkFile {
    private static final System.Logger LOG = System.getLogger(WorkFile.class.getName());

    private final Path path;
    private final Descriptors descriptors;
    private long length;
    /** Where the descriptor points, which saves sequential access a system call. */
    private long position;

    private volatile @Nullable IOException failure;

    WorkFile(Path path, long length, Descriptors descriptors) {
        this.path = path;
        this.length = length;
        this.descriptors = descriptors;
    }

    Path path() {
        return path;
    }

    long length() {
        return length;
    }

    void read(long offset, byte[] into) throws IOException {
        use(file -> {
            seek(file, offset, into.length);
            file.readFully(into);
        });
    }

    void write(long offset, byte[] bytes, int count) throws IOException {
        use(file -> {
            seek(file, offset, count);
            file.write(bytes, 0, count);
        });
        length = Math.max(length, offset + count);
    }

    void truncate(long newLength) throws IOException {
        use(file -> file.setLength(newLength));
        length = newLength;
        position = -1;
    }

    void sync() throws IOException {
        use(file -> file.getFD().sync());
    }

    void closeDescriptor() throws IOException {
        RandomAccessFile file = descriptors.take(this);
        if (file != null) {
            file.close();
        }
    }

    /** A file that cannot be deleted now is deleted at the next start. */
    void delete() {
        try {
            closeDescriptor();
            Files.deleteIfExists(path);
        } catch (IOException e) {
            LOG.log(Level.WARNING, "Cannot delete " + path, e);
        }
    }

    /** May be called by any thread. */
    void fail(IOException cause) {
        failure = cause;
    }

    private void seek(RandomAccessFile file, long offset, int count) throws IOException {
        if (position != offset) {
            file.seek(offset);
        }
        position = offset + count;
    }

    private void use(Operation operation) throws IOException {
        if (failure == null) {
            try {
                borrowFor(operation);
                return;
            } catch (IOException e) {
                fail(e);
            }
        }
        throw new IOException("The working file " + path + " failed: " + failure, failure);
    }

    private void borrowFor(Operation operation) throws IOException {
        RandomAccessFile pooled = descriptors.take(this);
        RandomAccessFile file = pooled != null ? pooled : new RandomAccessFile(path.toFile(), "rw");
        try {
            if (pooled == null) {
                position = 0;
                // Opening makes a deleted file anew, and its holes would read as pages of zeros.
                if (file.length() != length) {
                    throw new IOException("something else changed or deleted it");
                }
            }
            operation.run(file);
        } finally {
            descriptors.give(this, file);
        }
    }

    private interface Operation {
        void run(RandomAccessFile file) throws IOException;
    }
}
