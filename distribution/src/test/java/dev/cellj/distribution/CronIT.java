package dev.cellj.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The cron plugin as it is shipped: in its own layer, and through its commands. */
class CronIT {
    @Test
    void commandsListAndFireTheCronsOfADevNode(@TempDir Path data) throws Exception {
        try (RunningNode node =
                Launch.dev(Workers.PROBE.resolveSibling("nightly"), data).start()) {
            assertThat(Launch.cellj("cron", "list", "--json", "--data", data)
                            .run()
                            .out())
                    .contains("{\"worker\":\"nightly\",\"cron\":\"0 3 29 2 *\",\"next\":\"", "-02-29T03:00:00Z\"}");

            Child.Exit ran = Launch.cellj("cron", "trigger", "--cron", "0 3 29 2 *", "--json", "--data", data)
                    .run();
            assertThat(ran.code()).as(ran::err).isZero();
            assertThat(ran.out()).contains("\"worker\":\"nightly\"", "\"error\":null");
            assertThat(node.text("/")).isEqualTo("0 3 29 2 *");

            Launch.cellj("cron", "trigger", "nightly", "--cron", "0 4 29 FEB *", "--data", data)
                    .run()
                    .assertError("of Worker 'nightly' failed", "out of paper");
        }
    }
}
