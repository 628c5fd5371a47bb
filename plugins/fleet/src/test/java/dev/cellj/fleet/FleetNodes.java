package dev.cellj.fleet;

import dev.cellj.disk.Disk;
import dev.cellj.spi.Host;
import dev.cellj.spi.storage.Durability;
import java.io.IOException;
import java.util.Locale;

/** Lets tests in other packages start a node on a disk of their own. */
public final class FleetNodes {
    private FleetNodes() {}

    /** {@code proof} is the name of the durability. */
    public static Durability start(Host host, String proof, Disk disk) throws IOException {
        return new FleetNode(
                host, FleetSettings.Proof.valueOf(proof.toUpperCase(Locale.ROOT)), disk, host.dataFolder(), () -> {});
    }
}
