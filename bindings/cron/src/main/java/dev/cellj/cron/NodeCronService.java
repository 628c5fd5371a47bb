package dev.cellj.cron;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.binding.PluginScope;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** The node's end of {@code cellj cron}. */
record NodeCronService(PluginScope scope, Clock clock) implements CronService {
    @Override
    public List<Cron> list() {
        Instant now = clock.instant();
        return new TreeMap<>(scope.offered(Schedule.class))
                .values().stream()
                        .flatMap(schedule -> schedule.expressions().stream()
                                .map(expression -> new Cron(
                                        schedule.worker().name(), expression.text(), expression.nextAfter(now))))
                        .toList();
    }

    @Override
    public Outcome trigger(Optional<String> worker, Optional<String> cron) {
        List<String> workers = list().stream().map(Cron::worker).distinct().toList();
        if (workers.isEmpty()) {
            throw new CellJException(ErrorCode.BAD_REQUEST, NONE);
        }
        return Scheduler.of(Choice.among(workers, worker, "Workers with crons", "WORKER"), scope)
                .trigger(cron);
    }
}
