package dev.cellj.kafka;

import dev.cellj.spi.time.Timekeeper;
import java.time.Duration;

/** Admits one event in each interval, starting with the first. Thread-safe. */
final class Throttle {
    private final Timekeeper time;
    private final Duration interval;
    private long nextNanos;

    Throttle(Timekeeper time, Duration interval) {
        this.time = time;
        this.interval = interval;
        nextNanos = time.nanoTime();
    }

    synchronized boolean admits() {
        long now = time.nanoTime();
        if (now - nextNanos < 0) {
            return false;
        }
        nextNanos = now + interval.toNanos();
        return true;
    }
}
