package dev.cellj.disk;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * A file of a {@link LocalDisk}.
 *
 * <p>A {@code FileChannel} closes, for everyone, when one of its users is interrupted. An asynchronous channel does
 * not, and on POSIX systems it is plain blocking calls handed to an executor. With an executor that runs them in place
 * it is a channel that ignores interrupts and costs no thread switch.
 */
final class LocalFile implements DiskFile {
    /** The JDK copies each call's bytes to native memory, which it then keeps for the thread. */
    private static final int CALL_LIMIT_BYTES = 1 << 20;

    private static final ExecutorService IN_PLACE = new InPlace();

    private final AsynchronousFileChannel channel;

    LocalFile(AsynchronousFileChannel channel) {
        this.channel = channel;
    }

    static AsynchronousFileChannel channel(Path path, OpenOption... options) throws IOException {
        return AsynchronousFileChannel.open(path, Set.of(options), IN_PLACE);
    }

    @Override
    public int read(long position, ByteBuffer into) throws IOException {
        int total = 0;
        while (into.hasRemaining()) {
            int count = result(channel.read(nextPart(into), position + total));
            if (count < 0) {
                break;
            }
            into.position(into.position() + count);
            total += count;
        }
        return total;
    }

    @Override
    public void write(long position, ByteBuffer bytes) throws IOException {
        for (long next = position; bytes.hasRemaining(); ) {
            int count = result(channel.write(nextPart(bytes), next));
            bytes.position(bytes.position() + count);
            next += count;
        }
    }

    @Override
    public long size() throws IOException {
        return channel.size();
    }

    @Override
    public void sync() throws IOException {
        channel.force(false);
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private static ByteBuffer nextPart(ByteBuffer buffer) {
        return buffer.slice(buffer.position(), Math.min(buffer.remaining(), CALL_LIMIT_BYTES));
    }

    private static int result(Future<Integer> done) throws IOException {
        if (done.state() == Future.State.FAILED) {
            throw done.exceptionNow() instanceof IOException e ? e : new IOException(done.exceptionNow());
        }
        return done.resultNow();
    }

    private static final class InPlace extends AbstractExecutorService {
        @Override
        public void execute(Runnable task) {
            task.run();
        }

        @Override
        public void shutdown() {}

        @Override
        public List<Runnable> shutdownNow() {
            return List.of();
        }

        @Override
        public boolean isShutdown() {
            return false;
        }

        @Override
        public boolean isTerminated() {
            return false;
        }

        @Override
        public boolean awaitTermination(long timeout, TimeUnit unit) {
            return false;
        }
    }
}
