package dev.cellj.cron;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.api.Action;
import dev.cellj.fixtures.Eventually;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RunsTest extends CronFixture {
    private final CountDownLatch release = new CountDownLatch(1);

    @Test
    void eachMatchingExpressionRunsOnceForEachOccurrenceAndNeverEarly() throws IOException {
        deploy("*/2  * * jan *", MINUTELY);
        awaitAlarm(60);
        node.time().advance(Duration.ofMillis(59_999));
        deploy("*/2  * * jan *", MINUTELY);

        ringAt(60);
        ringAt(120);
        awaitAlarm(180);

        assertThat(runs)
                .containsExactly(
                        new Run(MINUTELY, 60, 60), new Run("*/2  * * jan *", 120, 120), new Run(MINUTELY, 120, 120));
    }

    @Test
    void theNextRunWaitsForTheTasksOfTheLastEvenIfThatThrew() throws IOException {
        behaviour = (controller, env, ctx) -> {
            ctx.waitUntil(() -> ctx.waitUntil(release::await));
            fail(controller, env, ctx);
        };
        deploy(MINUTELY);
        ringAt(60);
        awaitRuns(1);
        behaviour = (_, _, _) -> {};

        LongStream.rangeClosed(7, 19).forEach(tens -> ringAt(tens * 10));
        awaitAlarm(200);
        assertThat(runs).hasSize(1);
        release.countDown();

        awaitAlarm(240);
        assertThat(runs).containsExactly(new Run(MINUTELY, 60, 60), new Run(MINUTELY, 180, 190));
    }

    @Test
    void aNewVersionWaitsForTheRunOfTheOldOne() throws IOException {
        behaviour = (_, _, _) -> release.await();
        deploy(MINUTELY);
        ringAt(60);
        awaitRuns(1);

        deploy("2 * * * *");
        Eventually.await("it is armed", () -> node.admin().use(CELL, storage -> storage.contains("cron/2 * * * *")));
        LongStream.rangeClosed(7, 13).forEach(tens -> ringAt(tens * 10));
        awaitAlarm(140);
        release.countDown();

        awaitAlarm(HOUR + 120);
        assertThat(runs).containsExactly(new Run(MINUTELY, 60, 60), new Run("2 * * * *", 120, 130));
    }

    @Test
    void aThrowRetriesOnlyThatExpressionUntilItHasFailedSixTimes() throws IOException {
        behaviour = (controller, env, ctx) -> {
            if (controller.cron().equals("1 * * * *")) {
                fail(controller, env, ctx);
            }
        };
        deploy("1 * * * *", "1 0 * * *");

        List<Long> starts = List.of(60L, 64L, 72L, 88L, 120L, 184L);
        starts.forEach(this::ringAt);

        awaitAlarm(HOUR + 60);
        assertThat(runs).hasSize(7).containsOnlyOnce(new Run("1 0 * * *", 60, 60));
        assertThat(runs)
                .containsAll(starts.stream()
                        .map(start -> new Run("1 * * * *", 60, start))
                        .toList());
    }

    @Test
    void theNextOccurrenceEndsTheRetriesAndHasItsOwn() throws IOException {
        behaviour = CronFixture::fail;
        deploy(MINUTELY);

        LongStream.of(60, 64, 72, 88, 120).forEach(this::ringAt);

        awaitAlarm(124);
        assertThat(runs).extracting(Run::scheduled).containsExactly(60L, 60L, 60L, 60L, 120L);
    }

    @Test
    void noRetryEndsTheRetries() throws IOException {
        behaviour = (controller, env, ctx) -> {
            controller.noRetry();
            fail(controller, env, ctx);
        };
        deploy(MINUTELY);

        ringAt(60);

        awaitAlarm(120);
        assertThat(runs).hasSize(1);
    }

    @Test
    void aTaskThatFailsCausesNoRetry() throws IOException {
        behaviour = (controller, env, ctx) -> ctx.waitUntil(() -> fail(controller, env, ctx));
        deploy(MINUTELY);

        ringAt(60);

        awaitAlarm(120);
        assertThat(runs).hasSize(1);
    }

    @Test
    void aHandlerPastItsBudgetHasFailed() throws IOException {
        behaviour = (_, _, _) -> release.await();
        deploy(HOURLY);
        ringAt(HOUR);
        awaitRuns(1);

        node.advanceUntil("it is retried", Duration.ofSeconds(1), () -> runs.size() == 2);

        assertThat(runs.getLast().scheduled()).isEqualTo(HOUR);
        assertThat(runs.getLast().started()).isGreaterThanOrEqualTo(HOUR + 304);
    }

    @Test
    void aRetrySurvivesEvictionAndACrash() throws IOException {
        behaviour = CronFixture::fail;
        deploy(HOURLY);
        ringAt(HOUR);
        awaitAlarm(HOUR + 4);

        Eventually.await("it is evicted", () -> node.admin().evict(CELL));
        advanceTo(HOUR + 4);
        awaitAlarm(HOUR + 12);
        crashUntil(HOUR + 5);
        deploy(HOURLY);
        ringAt(HOUR + 12);

        awaitAlarm(HOUR + 28);
        assertThat(runs).extracting(Run::scheduled).containsExactly(3_600L, 3_600L, 3_600L);
    }

    @Test
    void aCrashDuringARunCountsAsItsFailure() throws IOException {
        behaviour = (_, _, _) -> release.await();
        deploy(HOURLY);
        ringAt(HOUR);
        awaitRuns(1);

        crashUntil(HOUR + 30);
        behaviour = CronFixture::fail;
        deploy(HOURLY);

        awaitAlarm(HOUR + 38);
        assertThat(runs).containsExactly(new Run(HOURLY, HOUR, HOUR), new Run(HOURLY, HOUR, HOUR + 30));
    }

    @Test
    void noRetryHoldsThroughACrash() throws Exception {
        CountDownLatch promised = new CountDownLatch(1);
        behaviour = (controller, _, _) -> {
            controller.noRetry();
            promised.countDown();
            release.await();
        };
        deploy(HOURLY);
        ringAt(HOUR);
        promised.await();

        crashUntil(HOUR + 30);
        deploy(HOURLY);

        awaitAlarm(2 * HOUR);
        assertThat(runs).hasSize(1);
    }

    @Test
    void aFinishedRunIsNotRepeatedAfterACrash() throws IOException {
        deploy(HOURLY);
        ringAt(HOUR);
        awaitAlarm(2 * HOUR);

        crashUntil(HOUR + 30);
        deploy(HOURLY);
        ringAt(2 * HOUR);

        awaitAlarm(3 * HOUR);
        assertThat(runs).extracting(Run::scheduled).containsExactly(3_600L, 7_200L);
    }

    @Test
    void aRunWhoseCellIsResetIsInterruptedWithItsTasks() throws Exception {
        CountDownLatch waiting = new CountDownLatch(2);
        CountDownLatch interrupted = new CountDownLatch(2);
        Action wait = () -> {
            try {
                waiting.countDown();
                release.await();
            } catch (InterruptedException _) {
                interrupted.countDown();
            }
        };
        behaviour = (_, _, ctx) -> {
            ctx.waitUntil(wait);
            wait.run();
        };
        deploy(HOURLY);
        ringAt(HOUR);
        waiting.await();

        node.admin().delete(CELL);

        Eventually.await("both are interrupted", () -> interrupted.getCount() == 0);
        assertThat(runs).hasSize(1);
    }

    @Test
    void afterDowntimeOnlyTheLastMissedOccurrenceOfEachExpressionRuns() throws IOException {
        deploy(HOURLY, "30 1 * * *");
        awaitAlarm(HOUR);

        crashUntil(5 * HOUR + 7);
        deploy(HOURLY, "30 1 * * *");

        awaitAlarm(6 * HOUR);
        assertThat(runs)
                .containsExactly(new Run(HOURLY, 5 * HOUR, 5 * HOUR + 7), new Run("30 1 * * *", 5_400, 5 * HOUR + 7));
    }
}
