package dev.cellj.ltx.chain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.ltx.History;
import dev.cellj.spi.page.PageSource;
import dev.cellj.spi.page.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class CompactionPropertyTest {
    @Property(tries = 200, seed = "1")
    void anyCompactionOfAnyHistoryRestoresTheSameDatabase(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        History history = new History(seed).commit(3, 1, 2, 3);
        for (int left = random.nextInt(80); left > 0; left--) {
            int pageCount = random.nextInt(30) == 0 ? random.nextInt(4) : random.nextInt(6, 14);
            int[] changed = IntStream.rangeClosed(1, pageCount)
                    .filter(_ -> random.nextInt(4) == 0)
                    .toArray();
            history.checksummed(random.nextInt(8) > 0).commit(pageCount, changed);
        }
        Path scratch = Files.createTempDirectory("ltx");
        List<LtxFile> files = new ArrayList<>(history.commits());
        for (int round = 0; round < 6; round++) {
            List<LtxFile> plan = RestorePlanner.plan(files);
            assertThat(history.restore(plan, scratch)).isEqualTo(history.database());
            try (PageSource source = history.chain(plan, scratch).pageSource(() -> {})) {
                assertThat(source.position())
                        .isEqualTo(new Position(history.commits().size(), history.checksum()));
            }
            // Runs of the commits give overlapping files; runs of the plan give merges of merges.
            List<LtxFile> inputs = random.nextBoolean() ? plan : history.commits();
            int from = random.nextInt(inputs.size());
            files.add(history.compact(inputs.subList(from, random.nextInt(from, inputs.size()) + 1), scratch));
        }
        Files.delete(scratch);
    }
}
