package dev.cellj.s3;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.http.Abortable;

/**
 * One sending of a request. A thread of the store runs it while another waits, and gives up once no byte has moved for
 * too long. Giving up closes the connection, and an attempt that has not been sent by then never is.
 */
final class Attempt<T> {
    private static final ScopedValue<Attempt<?>> CURRENT = ScopedValue.newInstance();

    private final CompletableFuture<T> result = new CompletableFuture<>();
    private final Semaphore ended = new Semaphore(0);
    private volatile long progressNanos = System.nanoTime();
    private volatile @Nullable Abortable exchange;

    /** The attempt that this thread runs. */
    static Attempt<?> current() {
        return CURRENT.get();
    }

    void run(Requests.Call<T> call) {
        try {
            result.complete(ScopedValue.where(CURRENT, this).call(call::make));
        } catch (Throwable e) {
            result.completeExceptionally(e);
        } finally {
            ended.release();
        }
    }

    void beginExchange(Abortable next) throws IOException {
        exchange = next;
        if (result.isDone()) {
            throw new IOException("Nobody waits for this request any more.");
        }
        noteProgress();
    }

    void noteProgress() {
        progressNanos = System.nanoTime();
    }

    /** Throws what the call threw, or a timeout, as the cause of a {@link CompletionException}. */
    T await(Duration patience) {
        while (!Waits.acquire(ended, patience.minusNanos(System.nanoTime() - progressNanos))) {
            if (System.nanoTime() - progressNanos >= patience.toNanos()) {
                giveUp(patience);
                break;
            }
        }
        return result.join();
    }

    private void giveUp(Duration patience) {
        if (result.completeExceptionally(
                new SocketTimeoutException("The store was silent for " + patience.toMillis() + " ms."))) {
            Abortable running = exchange;
            if (running != null) {
                // Closing a TLS connection can itself write, and wait.
                Thread.ofPlatform().name("cellj-s3-abort").daemon().start(running::abort);
            }
        }
    }
}
