package dev.cellj.cron;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Storage;
import dev.cellj.api.cron.ScheduledController;
import dev.cellj.api.cron.ScheduledHandler;
import dev.cellj.core.CellAdmin;
import dev.cellj.fixtures.Eventually;
import dev.cellj.harness.PluginNode;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.Unchecked;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A node with the plugin, and a Worker that notes its runs. Times are seconds from a midnight, at which the clock starts. */
abstract class CronFixture {
    static final String MINUTELY = "* * * * *";
    static final String HOURLY = "0 * * * *";
    static final int HOUR = 3_600;
    static final Instant START = Instant.parse("2027-01-01T00:00:00Z");
    static final CellKey CELL = CellAdmin.keyOf("__plugins", "__CronCell", "app");

    private static final AtomicReference<CronFixture> CURRENT = new AtomicReference<>();

    final List<Run> runs = new CopyOnWriteArrayList<>();
    volatile ScheduledHandler behaviour = (_, _, _) -> {};
    PluginNode node;

    record Run(String cron, long scheduled, long started) {}

    public static final class App extends PluginNode.EnvCapture implements ScheduledHandler {
        private final CronFixture test = Objects.requireNonNull(CURRENT.get());

        public App(Env env) {
            super(env);
        }

        @Override
        public void scheduled(ScheduledController controller, Env env, ExecutionContext ctx) throws Exception {
            ScheduledHandler behaviour = test.behaviour;
            test.runs.add(new Run(
                    controller.cron(),
                    seconds(controller.scheduledTime()),
                    seconds(ctx.clock().instant())));
            behaviour.scheduled(controller, env, ctx);
        }
    }

    @BeforeEach
    final void start(@TempDir Path folder) throws IOException {
        CURRENT.set(this);
        node = PluginNode.start(new CronPlugin(), folder);
    }

    @AfterEach
    final void stop() {
        node.close();
    }

    static String triggers(String... crons) {
        return Stream.of(crons)
                .map(cron -> '"' + cron + '"')
                .collect(Collectors.joining(",\n", "\"triggers\": {\"crons\": [\n", "]}"));
    }

    final void deploy(String... crons) throws IOException {
        node.deploy("app", triggers(crons), App.class);
    }

    final CronService service() {
        return node.service("cron", CronService.class);
    }

    /** Waits until the cell's alarm is set for that time, and then moves the clock there. */
    final void ringAt(long second) {
        awaitAlarm(second);
        advanceTo(second);
    }

    final void awaitAlarm(long second) {
        Eventually.await("the alarm is at " + second, () -> alarm().equals(Optional.of(second)));
    }

    final void awaitRuns(int count) {
        Eventually.await(count + " runs have started", () -> runs.size() >= count);
    }

    final void advanceTo(long second) {
        node.time().advance(Duration.between(node.time().clock().instant(), START.plusSeconds(second)));
    }

    /** Cuts the power, and starts a node with no Worker at that time. */
    final void crashUntil(long second) throws IOException {
        node = node.crash(Duration.between(node.time().clock().instant(), START.plusSeconds(second)));
    }

    final Optional<Long> alarm() {
        return Unchecked.call(() -> node.admin().exists(CELL))
                ? node.admin().use(CELL, Storage::getAlarm).map(CronFixture::seconds)
                : Optional.empty();
    }

    static void fail(ScheduledController controller, Env env, ExecutionContext ctx) throws IOException {
        throw new IOException("out of paper");
    }

    private static long seconds(Instant time) {
        return Duration.between(START, time).toSeconds();
    }
}
