package dev.cellj.workflows;

import dev.cellj.api.CellContext;
import dev.cellj.api.CellJException;
import dev.cellj.api.Cursor;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Row;
import dev.cellj.api.Sql;
import dev.cellj.api.workflow.Failure;
import dev.cellj.api.workflow.StepKind;
import dev.cellj.spi.binding.Conversions;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An instance's steps, and the events that none has taken yet. A first attempt has no row until it ends. Used only in turns. */
final class Journal {
    private static final int MAX_STEPS = 100_000;
    private static final int MAX_EVENTS = 10_000;
    private static final int STEPS_DESCRIBED = 1000;
    private static final String KEY = "name = ?1 AND count = ?2 AND kind = ?3 AND branch = ?4";

    private final Sql sql;
    private final Clock clock;

    /** What is stored of a step. */
    sealed interface Entry {
        /** It sleeps, waits or retries until then. */
        record Open(Instant due, int attempts) implements Entry {}

        record Done(Payload result) implements Entry {}

        record Failed(Failure failure) implements Entry {}
    }

    Journal(CellContext ctx) {
        sql = ctx.storage().sql();
        clock = ctx.clock();
    }

    void create() {
        sql.exec("""
                CREATE TABLE step (
                  seq INTEGER PRIMARY KEY, name TEXT NOT NULL, count INTEGER NOT NULL, kind TEXT NOT NULL, branch TEXT NOT NULL,
                  attempts INTEGER NOT NULL, started INTEGER NOT NULL, due INTEGER, finished INTEGER, event_type TEXT,
                  error_type TEXT, error TEXT, result BLOB, UNIQUE (name, count, kind, branch));
                CREATE INDEX step_by_event ON step (event_type) WHERE event_type NOT NULL AND finished IS NULL;
                CREATE TABLE event (
                  type TEXT, seq INTEGER, sent INTEGER NOT NULL, payload BLOB NOT NULL, PRIMARY KEY (type, seq)) WITHOUT ROWID""");
    }

    Optional<Entry> find(StepKey key) {
        return exec("SELECT finished, due, attempts, error_type, error, result FROM step WHERE " + KEY, key)
                .first()
                .map(row -> {
                    if (row.isNull("finished")) {
                        return new Entry.Open(row.get("due", Instant.class), row.getInt("attempts"));
                    }
                    return failureOf(row)
                            .<Entry>map(Entry.Failed::new)
                            .orElseGet(() -> new Entry.Done(Payload.ofColumn(row.get("result"))));
                });
    }

    long size() {
        return sql.exec("SELECT coalesce(max(seq), 0) FROM step").one(Long.class);
    }

    /** Why there can be no new step, if there cannot. */
    Optional<Failure> refusal() {
        return size() < MAX_STEPS
                ? Optional.empty()
                : Optional.of(Failure.of(new CellJException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "An instance has at most " + MAX_STEPS + " steps. Go on in a new one.")));
    }

    /** Stores a sleep or a wait. */
    void open(StepKey key, Instant due, Optional<String> eventType) {
        exec(
                "INSERT INTO step (name, count, kind, branch, attempts, started, due, event_type) VALUES (?1, ?2, ?3, ?4, 0, ?5, ?6, ?7)",
                key,
                clock.millis(),
                due,
                eventType);
    }

    void retry(StepKey key, Instant started, int attempts, Failure failure, Instant due) {
        write(key, started, attempts, due, null, failure, null);
    }

    Entry.Done succeed(StepKey key, Instant started, int attempts, Payload result) {
        write(key, started, attempts, null, clock.instant(), null, result.toColumn());
        return new Entry.Done(result);
    }

    Entry.Failed fail(StepKey key, Instant started, int attempts, Failure failure) {
        write(key, started, attempts, null, clock.instant(), failure, null);
        return new Entry.Failed(failure);
    }

    /** Gives back the time of a pause to the waits that it cut into. */
    void postpone(Instant pausedAt) {
        sql.exec("UPDATE step SET due = due + max(0, ?1 - ?2) WHERE due > ?2", clock.millis(), pausedAt);
    }

    void forgetAll() {
        sql.exec("DELETE FROM step; DELETE FROM event");
    }

    /** Forgets the step, and those that came after it. False if there is no such step. */
    boolean forgetFrom(Instance.From from) {
        Optional<Row> first = sql.exec(
                        "SELECT seq FROM step WHERE name = ? AND count = ? AND kind = ? ORDER BY seq LIMIT 1",
                        from.step(),
                        from.count(),
                        from.kind())
                .first();
        first.ifPresent(row -> sql.exec("DELETE FROM step WHERE seq >= ?", row.getLong(0)));
        return first.isPresent();
    }

    boolean hasCompensations() {
        return sql.exec("SELECT 1 FROM step WHERE kind = ? LIMIT 1", StepKind.COMPENSATION)
                .first()
                .isPresent();
    }

    void addEvent(String type, Payload payload) {
        if (sql.exec("SELECT count(*) FROM event").one(Long.class) >= MAX_EVENTS) {
            throw new CellJException(
                    ErrorCode.LIMIT_EXCEEDED, "The instance has " + MAX_EVENTS + " events that it has not waited for.");
        }
        sql.exec(
                "INSERT INTO event SELECT ?1, coalesce(max(seq), 0) + 1, ?2, ?3 FROM event WHERE type = ?1",
                type,
                clock.millis(),
                payload.toColumn());
    }

    /** Takes the oldest event of the type, unless it was sent after the deadline. */
    Optional<Payload> takeEvent(String type, Instant deadline) {
        return sql.exec(
                        "DELETE FROM event WHERE type = ?1 AND seq = (SELECT min(seq) FROM event WHERE type = ?1) AND sent <= ?2 RETURNING payload",
                        type,
                        deadline)
                .first()
                .map(row -> Payload.ofColumn(row.get(0)));
    }

    boolean waitsFor(String eventType) {
        return sql.exec("SELECT 1 FROM step WHERE event_type = ? AND finished IS NULL LIMIT 1", eventType)
                .first()
                .isPresent();
    }

    List<Instance.StepSummary> describe(Conversions conversions) {
        return sql.exec("""
                SELECT branch, name, count, kind, attempts, started, finished, due, error_type, error,
                  CASE WHEN length(result) <= 1024 THEN result END result FROM step ORDER BY seq DESC LIMIT ?""", STEPS_DESCRIBED).stream()
                .map(row -> new Instance.StepSummary(
                        row.getString("branch"),
                        row.getString("name"),
                        row.getInt("count"),
                        row.get("kind", StepKind.class),
                        row.isNull("finished") ? "waiting" : row.isNull("error") ? "done" : "failed",
                        row.getInt("attempts"),
                        row.get("started", Instant.class),
                        timeOf(row, "finished"),
                        timeOf(row, "due"),
                        Payload.ofColumn(row.get("result")).plain(conversions),
                        failureOf(row)))
                .toList()
                .reversed();
    }

    private void write(
            StepKey key,
            Instant started,
            int attempts,
            @Nullable Instant due,
            @Nullable Instant finished,
            @Nullable Failure failure,
            @Nullable Object result) {
        exec(
                """
                INSERT INTO step VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, NULL, ?9, ?10, ?11) ON CONFLICT DO UPDATE
                SET (attempts, due, finished, error_type, error, result) = (?5, ?7, ?8, ?9, ?10, ?11)""",
                key,
                attempts,
                started,
                due,
                finished,
                failure == null ? null : failure.type(),
                failure == null ? null : failure.message(),
                result);
    }

    /** The key is the first four arguments. */
    private Cursor exec(String statement, StepKey key, @Nullable Object... more) {
        List<@Nullable Object> arguments = new ArrayList<>(List.of(key.name(), key.count(), key.kind(), key.branch()));
        Collections.addAll(arguments, more);
        return sql.exec(statement, arguments.toArray());
    }

    private static Optional<Instant> timeOf(Row row, String column) {
        return row.isNull(column) ? Optional.empty() : Optional.of(row.get(column, Instant.class));
    }

    private static Optional<Failure> failureOf(Row row) {
        return row.isNull("error")
                ? Optional.empty()
                : Optional.of(new Failure(row.getString("error_type"), row.getString("error")));
    }
}
