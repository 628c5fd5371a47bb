package dev.cellj.ltx.chain;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;

/** A try-with-resources for a number of resources that is not known in advance. */
final class Cleanup implements Closeable {
    private final Deque<Closeable> resources = new ArrayDeque<>();

    void add(Closeable resource) {
        resources.push(resource);
    }

    @Override
    public void close() throws IOException {
        IOException failure = null;
        while (!resources.isEmpty()) {
            try {
                resources.pop().close();
            } catch (IOException e) {
                if (failure == null) {
                    failure = e;
                } else {
                    failure.addSuppressed(e);
                }
            }
        }
        if (failure != null) {
            throw failure;
        }
    }
}
