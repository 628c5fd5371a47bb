package dev.cellj.fleet;

import dev.cellj.spi.Settings;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * What an operator can set for a node of a fleet.
 *
 * @param term how long a lease lasts
 * @param followers how many other nodes keep a copy of the log
 * @param weight the node's share of the cells; with 0 it gives them all away
 * @param rebalancing how often it does so; zero for never
 * @param patience how long a call waits for a recovery or a move
 */
record FleetSettings(Duration term, int followers, int weight, Duration rebalancing, Duration patience) {
    private static final long HOUR_MILLIS = Duration.ofHours(1).toMillis();

    /** A fold costs a request for each cell, where a disk shares its syncs. */
    private static final Map<String, String> LOG_DEFAULTS = Map.of("LOG_FOLD_MS", "60000");

    static FleetSettings of(Settings settings, Proof proof) {
        return new FleetSettings(
                Duration.ofMillis(settings.number("TTL_MS", 10_000, 500, HOUR_MILLIS)),
                proof == Proof.FLEET ? (int) settings.number("FOLLOWERS", 2, 1, 4) : 0,
                (int) settings.number("PLACEMENT_WEIGHT", Runtime.getRuntime().availableProcessors(), 0, 1_000_000),
                Duration.ofMillis(settings.number("REBALANCE_INTERVAL_MS", 5_000, 0, HOUR_MILLIS)),
                Duration.ofMillis(settings.number("RECOVERY_WAIT_MS", 30_000, 1, HOUR_MILLIS)));
    }

    static Settings withLogDefaults(Settings settings) {
        return name -> settings.text(name).or(() -> Optional.ofNullable(LOG_DEFAULTS.get(name)));
    }

    /** What makes a write durable. */
    enum Proof {
        /** The bucket has it. */
        BUCKET,
        /** The disks of this node and its followers have it, or the bucket has. */
        FLEET
    }
}
