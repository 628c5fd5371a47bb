package dev.cellj.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class WaitersTest {
    private final Waiters waiters = new Waiters();

    @Test
    void anEventWakesOnlyTheFirstThreadThatCanTakeIt() {
        List<CompletableFuture<Boolean>> woken =
                List.of(block("other", 9), block("go", 4), block("go", 5), block("go", 9));

        waiters.wakeFirstFor("go", Instant.ofEpochSecond(5));

        assertThat(woken).map(CompletableFuture::isDone).containsExactly(false, false, true, false);
    }

    private CompletableFuture<Boolean> block(String eventType, long dueSecond) {
        return waiters.block(
                /* isStranger= */ false, Optional.of(Instant.ofEpochSecond(dueSecond)), Optional.of(eventType));
    }
}
