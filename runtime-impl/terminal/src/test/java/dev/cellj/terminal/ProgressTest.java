package dev.cellj.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private final ByteArrayOutputStream shown = new ByteArrayOutputStream();
    private final AtomicLong nanos = new AtomicLong();

    @Test
    void onlyATransferThatLastsIsShownAndItsLineIsCleared() throws IOException {
        try (Progress progress = new Progress("a\nb", 4_000_000, new PrintStream(shown, false, UTF_8), nanos::get);
                InputStream in = progress.counting(new ByteArrayInputStream(new byte[4_000_000]))) {
            assertThat(in.read(new byte[1_000_000])).isEqualTo(1_000_000);
            assertThat(shown.size()).isZero();

            nanos.set(Duration.ofSeconds(1).toNanos());
            assertThat(in.read(new byte[1_000_000])).isEqualTo(1_000_000);
        }
        assertThat(shown.toString(UTF_8)).isEqualTo("\r\033[Ka\\nb: 2.0 MB (50%)\r\033[K");
    }
}
