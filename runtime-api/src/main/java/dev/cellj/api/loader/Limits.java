package dev.cellj.api.loader;

import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * What one call to a loaded Worker may use.
 *
 * @param memoryBytes how much it may allocate
 * @param subrequests how many fetches and calls to its stubs it may make
 * @param wallTime how long it may take, waits included; past that its isolate is stopped
 */
public record Limits(Duration cpu, long memoryBytes, int subrequests, Duration wallTime) {
    private static final Duration LONGEST = Duration.ofMinutes(5);
    private static final long MOST_BYTES = 1L << 40;
    private static final int MOST_SUBREQUESTS = 10_000;

    public static final Limits DEFAULT = new Limits(Duration.ofSeconds(5), 128 << 20, 50, Duration.ofSeconds(30));
    public static final Limits HIGHEST = new Limits(LONGEST, MOST_BYTES, MOST_SUBREQUESTS, LONGEST);

    /** Throws {@link IllegalArgumentException} if a limit is out of range. */
    public Limits {
        requireWithin("cpu", cpu, Duration.ofMillis(1), LONGEST);
        requireWithin("memoryBytes", memoryBytes, 1L, MOST_BYTES);
        requireWithin("subrequests", subrequests, 0, MOST_SUBREQUESTS);
        requireWithin("wallTime", wallTime, Duration.ofMillis(1), LONGEST);
    }

    public Limits withCpu(Duration cpu) {
        return new Limits(cpu, memoryBytes, subrequests, wallTime);
    }

    public Limits withMemoryBytes(long memoryBytes) {
        return new Limits(cpu, memoryBytes, subrequests, wallTime);
    }

    public Limits withSubrequests(int subrequests) {
        return new Limits(cpu, memoryBytes, subrequests, wallTime);
    }

    public Limits withWallTime(Duration wallTime) {
        return new Limits(cpu, memoryBytes, subrequests, wallTime);
    }

    /** The lower of each pair. */
    public Limits min(Limits other) {
        return new Limits(
                Collections.min(List.of(cpu, other.cpu)),
                Math.min(memoryBytes, other.memoryBytes),
                Math.min(subrequests, other.subrequests),
                Collections.min(List.of(wallTime, other.wallTime)));
    }

    private static <T extends Comparable<T>> void requireWithin(String name, T value, T least, T most) {
        if (value.compareTo(least) < 0 || value.compareTo(most) > 0) {
            throw new IllegalArgumentException(
                    "The limit %s is %s, but must be from %s to %s.".formatted(name, value, least, most));
        }
    }
}
