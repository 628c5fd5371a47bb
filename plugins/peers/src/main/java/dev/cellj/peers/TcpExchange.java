package dev.cellj.peers;

import dev.cellj.spi.peer.Exchange;
import dev.cellj.spi.peer.NotDeliveredException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One end of an exchange. It ends once, for one reason, which every later call reports after the messages that had
 * arrived. Its lock is taken before the outbox's, and futures are completed outside it.
 */
final class TcpExchange implements Exchange {
    /** A sender waits while this much is unread. */
    static final int WINDOW_BYTES = 256 << 10;

    private final Multiplexer multiplexer;
    private final Outbox outbox;
    private final Budget unread;
    private final Outbox.Lane lane;
    private final Queue<byte[]> inbox = new ArrayDeque<>(2);
    private @Nullable ByteBuffer arriving;
    private @Nullable CompletableFuture<byte[]> waiter;
    private @Nullable IOException ending;
    private int uncreditedBytes;
    private int owedCreditBytes;

    TcpExchange(Multiplexer multiplexer, Outbox outbox, Budget unread, Outbox.Lane lane) {
        this.multiplexer = multiplexer;
        this.outbox = outbox;
        this.unread = unread;
        this.lane = lane;
    }

    @Override
    public void send(byte[] message) throws IOException {
        if (message.length > MESSAGE_LIMIT_BYTES) {
            throw new IOException(tooLong(message));
        }
        if (!queue(message)) {
            throw reset();
        }
    }

    static String tooLong(byte[] message) {
        return "A message between nodes has %d bytes, and may have %d.".formatted(message.length, MESSAGE_LIMIT_BYTES);
    }

    private synchronized boolean queue(byte[] message) throws IOException {
        while (ending == null && uncreditedBytes >= WINDOW_BYTES) {
            try {
                wait();
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("Interrupted while waiting for a peer to read.");
            }
        }
        if (ending != null) {
            throw ending;
        }
        uncreditedBytes += Budget.cost(message.length);
        return outbox.add(lane, message);
    }

    @Override
    public synchronized CompletableFuture<byte[]> next() {
        byte[] message = inbox.poll();
        if (message != null) {
            onRead(message);
            return CompletableFuture.completedFuture(message);
        }
        if (ending != null) {
            return CompletableFuture.failedFuture(ending);
        }
        if (waiter == null || waiter.isDone()) {
            waiter = new CompletableFuture<>();
        }
        return waiter;
    }

    @Override
    public void close() {
        synchronized (this) {
            for (byte[] message = inbox.poll(); message != null; message = inbox.poll()) {
                unread.release(message.length);
            }
            if (ending != null) {
                return;
            }
            outbox.close(lane);
            ending = new Closed.Here();
        }
        settle();
    }

    /** Ends the exchange without a word to the other end, and drops what is unsent. */
    void end(IOException reason) {
        synchronized (this) {
            if (ending != null) {
                return;
            }
            boolean unopened = outbox.withdraw(lane);
            ending = unopened && !(reason instanceof NotDeliveredException)
                    ? new NotDeliveredException(String.valueOf(reason.getMessage()), reason)
                    : reason;
        }
        settle();
    }

    /** Ends the exchange at both ends for want of memory. */
    IOException reset() {
        IOException reason = multiplexer.overflow();
        end(reason);
        outbox.signal(Frame.RESET, lane.id, 0);
        return reason;
    }

    synchronized void credit(int bytes) {
        uncreditedBytes -= bytes;
        notifyAll();
    }

    /** Makes room for the next message. False if there is none. */
    synchronized boolean expect(int length) {
        if (ending == null) {
            if (!unread.take(length, !inbox.isEmpty())) {
                return false;
            }
            arriving = ByteBuffer.allocate(length);
        }
        return true;
    }

    /** The message that the connection's reader is filling. */
    synchronized @Nullable ByteBuffer arriving() {
        return arriving;
    }

    /** The message is whole. */
    void arrived() {
        byte[] message;
        CompletableFuture<byte[]> waiting;
        synchronized (this) {
            if (arriving == null || ending != null) {
                return;
            }
            message = arriving.array();
            arriving = null;
            waiting = waiter;
            waiter = null;
            if (waiting == null || waiting.isDone()) {
                inbox.add(message);
                return;
            }
            onRead(message);
        }
        waiting.complete(message);
    }

    private void onRead(byte[] message) {
        unread.release(message.length);
        owedCreditBytes += Budget.cost(message.length);
        if (owedCreditBytes >= WINDOW_BYTES / 2 && ending == null) {
            outbox.signal(Frame.CREDIT, lane.id, owedCreditBytes);
            owedCreditBytes = 0;
        }
    }

    /** Tells those who wait that the exchange has ended. */
    private void settle() {
        CompletableFuture<byte[]> waiting;
        IOException reason;
        synchronized (this) {
            if (arriving != null) {
                unread.release(arriving.capacity());
                arriving = null;
            }
            waiting = waiter;
            waiter = null;
            reason = ending;
            notifyAll();
        }
        multiplexer.forget(lane.id);
        if (waiting != null) {
            waiting.completeExceptionally(reason);
        }
    }
}
