package dev.cellj.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MigrationsIT {
    private static final Path NOTES = Workers.PROBE.resolveSibling("notes");

    @TempDir
    Path folder;

    @Test
    void aCellMigratesOnceFromSourcesOrFromAJar() throws Exception {
        Path data = folder.resolve("data");
        for (Launch launch : List.of(Launch.dev(NOTES, data), Launch.serve(Workers.jarFolder(NOTES, folder), data))) {
            try (RunningNode node = launch.start()) {
                assertThat(node.text("/count/w%65lcome")).isEqualTo("1");
                assertThat(node.get("/count/%2e%2e").statusCode()).isEqualTo(400);
                node.stop();
            }
        }
    }
}
