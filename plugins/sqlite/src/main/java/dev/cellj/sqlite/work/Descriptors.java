package dev.cellj.sqlite.work;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** The node's idle file descriptors. One in use is out of the pool, so it is never closed under its user. */
final class Descriptors {
    static final int MAX_IDLE = 64;

    private final SequencedMap<WorkFile, RandomAccessFile> idle = new LinkedHashMap<>();

    synchronized @Nullable RandomAccessFile take(WorkFile file) {
        return idle.remove(file);
    }

    /** Takes a descriptor back, and closes the least recently used if there are too many. */
    void give(WorkFile file, RandomAccessFile descriptor) {
        Map.Entry<WorkFile, RandomAccessFile> eldest;
        synchronized (this) {
            idle.put(file, descriptor);
            if (idle.size() <= MAX_IDLE) {
                return;
            }
            eldest = idle.pollFirstEntry();
        }
        try {
            eldest.getValue().close();
        } catch (IOException e) {
            eldest.getKey().fail(e);
        }
    }
}
