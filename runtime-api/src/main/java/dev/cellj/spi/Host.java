package dev.cellj.spi;

import dev.cellj.spi.time.Timekeeper;
import java.nio.file.Path;
import java.util.random.RandomGenerator;

/**
 * What a node gives to the extensions that it starts.
 *
 * @param dataFolder the node's own folder, which may not exist yet
 * @param random thread-safe, and unpredictable outside tests
 */
public record Host(Path dataFolder, Settings settings, Timekeeper time, RandomGenerator random, SharedPorts ports) {
    /** A host that shares no ports. */
    public Host(Path dataFolder, Settings settings, Timekeeper time, RandomGenerator random) {
        this(dataFolder, settings, time, random, SharedPorts.NONE);
    }

    public Host withSettings(Settings other) {
        return new Host(dataFolder, other, time, random, ports);
    }
}
