package dev.cellj.ltx.chain;

import static dev.cellj.ltx.Faults.assertCorrupt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Epoch;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A file is written {@code epoch/level:min-max}. */
class RestorePlannerTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "the longest step wins, 1/0:1-1 1/0:2-2 1/0:3-3 1/1:2-3 1/0:4-4, 1/0:1-1 1/1:2-3 1/0:4-4",
        "ties go to the lower start, 1/0:1-2 1/2:3-5 1/1:2-5, 1/0:1-2 1/1:2-5",
        "then to the higher level, 1/0:1-1 1/2:1-1 1/1:1-1, 1/2:1-1",
        "the newest snapshot hides earlier gaps, 1/9:1-2 1/9:1-6 1/0:4-4 1/1:5-8, 1/9:1-6 1/1:5-8",
        "an epoch with a snapshot stands alone, 9/0:1-1 9/0:2-9 10/0:1-1, 10/0:1-1",
        "writes after a hand-over are ignored, 1/0:1-2 1/0:3-3 1/9:1-9 2/0:3-3, 1/0:1-2 2/0:3-3",
        "an epoch that ends elsewhere is skipped, 1/0:1-2 2/0:3-4 3/0:3-3 4/0:5-5, 1/0:1-2 2/0:3-4 4/0:5-5"
    })
    void plans(String rule, String files, String plan) {
        assertThat(RestorePlanner.plan(files(files))).as(rule).isEqualTo(files(plan));
    }

    @ParameterizedTest
    @CsvSource({
        "1/0:1-1 1/0:3-3 1/0:4-4, TXID 2;, 1/0:3-3",
        "1/9:1-3 1/0:2-2 1/0:7-7, TXIDs 4 to 6, 1/0:7-7",
        "1/0:3-3, TXIDs 1 to 2, 1/0:3-3",
        "1/0:1-2 2/0:5-5, TXIDs 3 to 4, 2/0:5-5",
        "1/0:1-5 2/0:5-5, TXIDs 1 to 4, 2/0:5-5"
    })
    void aGapNamesWhatIsMissingAndTheFileBeyond(String files, String missing, String beyond) {
        assertCorrupt(() -> RestorePlanner.plan(files(files)), missing, beyond);
    }

    @Test
    void noFilesMakeAnEmptyPlan() {
        assertThat(RestorePlanner.plan(List.of())).isEmpty();
    }

    @Test
    void plansAVeryLongHistory() {
        List<LtxFile> files = LongStream.rangeClosed(1, 200_000)
                .mapToObj(txid -> new LtxFile("file", Epoch.FIRST, 0, txid, txid, 0))
                .toList();
        assertThat(RestorePlanner.plan(files.reversed())).isEqualTo(files);
    }

    @Test
    void aKeyReadsBackAsItsFile() {
        String key = LtxLayout.key(new CellKey("Room:a"), new Epoch(12), 9, 1, 255);
        assertThat(key).isEqualTo("cells/Room:a/ltx/e12/0009/0000000000000001-00000000000000ff.ltx");
        assertThat(LtxLayout.parse(key, 7)).contains(new LtxFile(key, new Epoch(12), 9, 1, 255, 7));
        assertThat(LtxLayout.parse(key + ".tmp", 7)).isEmpty();
    }

    private static List<LtxFile> files(String names) {
        return Pattern.compile("(\\d+)/(\\d):(\\d+)-(\\d+)")
                .matcher(names)
                .results()
                .map(name -> new LtxFile(
                        name.group(),
                        new Epoch(Long.parseLong(name.group(1))),
                        Integer.parseInt(name.group(2)),
                        Long.parseLong(name.group(3)),
                        Long.parseLong(name.group(4)),
                        0))
                .toList();
    }
}
