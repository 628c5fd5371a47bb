package dev.cellj.benchmarks;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;

/** The conditions that a figure depends on. */
final class Machine {
    private Machine() {}

    static String describe(Path dataFolder) throws IOException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return "%s %s, %s, %d cores, %d GiB, data on %s, Java %s"
                .formatted(
                        system.getName(),
                        system.getVersion(),
                        system.getArch(),
                        system.getAvailableProcessors(),
                        Math.round(system.getTotalMemorySize() / (double) (1 << 30)),
                        Files.getFileStore(dataFolder).type(),
                        Runtime.version());
    }
}
