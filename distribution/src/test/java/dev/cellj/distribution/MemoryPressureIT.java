package dev.cellj.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class MemoryPressureIT {
    private static final int CONNECTIONS = 16;

    @TempDir
    Path data;

    @Test
    @Timeout(value = 5, unit = TimeUnit.MINUTES)
    void cellsOfThreeTimesTheHeapAreWrittenAndReadBack() throws Exception {
        int cells = 2_000;
        try (RunningNode node = Launch.dev(Workers.HOARD, data)
                .with("CELLJ_JAVA_OPTS", "-Xmx128m -XX:TieredStopAtLevel=1 -XX:+ExitOnOutOfMemoryError")
                .start()) {
            assertThat(node.texts(cells, CONNECTIONS, n -> "/write?seed=" + n)).containsOnly("written");
            assertThat(node.texts(cells, CONNECTIONS, n -> "/read?seed=" + n)).containsOnly("intact");
            node.stop();
            assertThat(node.log()).isEmpty();
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aProcessOverItsLimitKeepsNoIdleCellAndStillServes() throws Exception {
        try (RunningNode node =
                Launch.dev(Workers.HOARD, data).with("CELLJ_MAX_RSS_MB", 1).start()) {
            assertThat(node.texts(100, 1, n -> "/write?seed=" + n)).containsOnly("written");

            assertThat(node.text("/calls?seed=0")).isEqualTo("1");
            assertThat(node.text("/read?seed=0")).isEqualTo("intact");
            node.stop();
            assertThat(node.log()).isEmpty();
        }
    }
}
