package dev.cellj.s3;

import java.io.IOException;
import java.net.ProtocolException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * Runs requests on the store's own threads, while their callers wait. They are platform threads, so that busy virtual
 * threads cannot delay them.
 *
 * <p>The reads under each top-level folder have a lane of their own, and so do the writes. A request waits only for
 * room in its lane, so no amount of work on cells keeps a lease or a log from a connection.
 */
final class Requests implements AutoCloseable {
    /** How long a small request may go without progress. All its attempts fit in one lease. */
    static final Duration PATIENCE = Duration.ofSeconds(2);

    static final int LANE_WIDTH = 128;
    static final int ATTEMPTS = 3;

    /** Added until a request has succeeded: the first ones load the SDK's classes and the trusted certificates. */
    private static final Duration WARM_UP = Duration.ofSeconds(15);

    private static final Duration LANE_WAIT_LIMIT = Duration.ofSeconds(30);
    private static final int FIRST_PAUSE_MILLIS = 50;
    private static final Set<Integer> PASSING_STATUSES = Set.of(408, 409, 429, 500, 502, 503, 504);

    /** Bytes that a socket has taken may still be on their way. They get as long as this rate needs. */
    private static final int SLOWEST_BYTES_PER_SECOND = 128 << 10;

    private static final int SOCKET_BUFFER_BYTES = 4 << 20;

    private final Bucket bucket;
    private final Duration patience;
    private final Map<Lane, Semaphore> lanes = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(Requests::newThread);
    private volatile boolean warm;

    Requests(Bucket bucket, Duration patience) {
        this.bucket = bucket;
        this.patience = patience;
    }

    /** The extra time that a request needs to send so many bytes. */
    static Duration timeToSend(int sizeBytes) {
        return Duration.ofSeconds(Math.min(sizeBytes, SOCKET_BUFFER_BYTES)).dividedBy(SLOWEST_BYTES_PER_SECOND);
    }

    /** Repeats a read that fails in a way that may pass. A missing object is a {@link NoSuchFileException}. */
    <T> T read(String key, Duration extraTime, Call<T> call) throws IOException {
        return send(key, false, ATTEMPTS, extraTime, call);
    }

    /** Repeats a write that fails in a way that may pass. */
    <T> T write(String key, Duration extraTime, Call<T> call) throws IOException {
        return send(key, true, ATTEMPTS, extraTime, call);
    }

    <T> T writeOnce(String key, Duration extraTime, Call<T> call) throws IOException {
        return send(key, true, 1, extraTime, call);
    }

    /** Whether the store answered with that HTTP status. */
    static boolean hasStatus(IOException failure, int status) {
        return failure.getCause() instanceof S3Exception answer && answer.statusCode() == status;
    }

    @Override
    public void close() {
        threads.shutdown();
    }

    private <T> T send(String key, boolean writes, int attempts, Duration extraTime, Call<T> call) throws IOException {
        Semaphore lane = lanes.computeIfAbsent(
                new Lane(key.substring(0, key.indexOf('/') + 1), writes), _ -> new Semaphore(LANE_WIDTH, true));
        for (int number = 1; ; number++) {
            try {
                Duration limit = patience.plus(extraTime).plus(warm ? Duration.ZERO : WARM_UP);
                T result = start(key, lane, call).await(limit);
                warm = true;
                return result;
            } catch (CompletionException e) {
                Throwable cause = Objects.requireNonNull(e.getCause());
                if (number == attempts || !mayPass(cause)) {
                    throw failure(key, writes, cause);
                }
                int pauseMillis = FIRST_PAUSE_MILLIS * number * number;
                Waits.pause(Duration.ofMillis(ThreadLocalRandom.current().nextInt(pauseMillis, 2 * pauseMillis)));
            }
        }
    }

    private <T> Attempt<T> start(String key, Semaphore lane, Call<T> call) throws IOException {
        if (!Waits.acquire(lane, LANE_WAIT_LIMIT)) {
            throw new IOException("A request for %s found no free connection in %d s. The store is too slow."
                    .formatted(bucket.urlOf(key), LANE_WAIT_LIMIT.toSeconds()));
        }
        Attempt<T> attempt = new Attempt<>();
        try {
            threads.execute(() -> {
                attempt.run(call);
                lane.release();
            });
            return attempt;
        } catch (RejectedExecutionException e) {
            lane.release();
            throw new IOException("The store on " + bucket.urlOf("") + " is closed.", e);
        }
    }

    private static boolean mayPass(Throwable failure) {
        return failure instanceof S3Exception answer
                ? PASSING_STATUSES.contains(answer.statusCode()) || answer.isRetryableException()
                : !(failure instanceof ProtocolException);
    }

    private IOException failure(String key, boolean writes, Throwable cause) {
        return switch (cause) {
            case Error error -> throw error;
            case ProtocolException violation -> violation;
            case NoSuchKeyException _ -> new NoSuchFileException(key);
            default ->
                new IOException(
                        "Cannot %s %s: %s".formatted(writes ? "write" : "read", bucket.urlOf(key), cause.getMessage()),
                        cause);
        };
    }

    /** Takes nothing from the thread that happens to need it, which may be a Worker's. */
    private static Thread newThread(Runnable task) {
        Thread thread = Thread.ofPlatform()
                .name("cellj-s3")
                .daemon()
                .inheritInheritableThreadLocals(false)
                .unstarted(task);
        thread.setContextClassLoader(Requests.class.getClassLoader());
        return thread;
    }

    @FunctionalInterface
    interface Call<T> {
        T make() throws IOException;
    }

    private record Lane(String folder, boolean writes) {}
}
