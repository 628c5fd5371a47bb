package dev.cellj.queues;

import java.time.Clock;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.random.RandomGenerator;

/** Makes UUIDs of version 7: the time in milliseconds, and then random bits. */
final class MessageIds {
    private final Clock clock;
    private final RandomGenerator random;

    MessageIds(Clock clock, RandomGenerator seeds) {
        this.clock = clock;
        random = new SplittableRandom(seeds.nextLong());
    }

    String next() {
        return new UUID(
                        clock.millis() << 16 | 0x7000 | random.nextInt(0x1000),
                        random.nextLong() >>> 2 | Long.MIN_VALUE)
                .toString();
    }
}
