package dev.cellj.s3server;

import java.io.IOException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Stream;

/**
 * Makes S3Proxy atomic, which it is not: it checks a condition and writes in two steps. One request for a key passes at
 * a time. A delete passes alone, since it names many keys and prunes the folders that S3Proxy keeps.
 */
final class Atomicity implements Interceptor {
    private final ReadWriteLock bucket = new ReentrantReadWriteLock();
    private final Object[] keys = Stream.generate(Object::new).limit(1024).toArray();

    @Override
    public Reply intercept(Request request, Store store) throws IOException {
        boolean deletes = request.method().equals("DELETE") || request.target().contains("?delete");
        Lock lock = deletes ? bucket.writeLock() : bucket.readLock();
        lock.lock();
        try {
            synchronized (keys[Math.floorMod(request.path().hashCode(), keys.length)]) {
                return store.answer(request);
            }
        } finally {
            lock.unlock();
        }
    }
}
