package dev.cellj.d1;

import dev.cellj.api.Body;
import dev.cellj.api.Request;
import dev.cellj.api.Row;
import dev.cellj.api.d1.D1Database;
import dev.cellj.api.d1.D1ExecResult;
import dev.cellj.api.d1.D1Result;
import dev.cellj.api.d1.D1Statement;
import dev.cellj.d1.Database.Outcome;
import dev.cellj.d1.Database.Query;
import dev.cellj.spi.binding.Caller;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/** A database as one caller has it. */
final class D1Client implements D1Database {
    /** For SQL whose caller does not stop to think. */
    static final Duration SCRIPT_TIME = Duration.ofMinutes(4);

    private static final Duration TRANSACTION_TIME = Duration.ofSeconds(10);
    private static final int MAX_BATCH = 100_000;
    private static final int STATEMENTS_PER_STEP = 1000;
    /** This thread's transactions, by their databases' ids. */
    private static final ScopedValue<Map<String, OpenTransaction>> OPEN = ScopedValue.newInstance();

    private final Caller caller;
    private final String id;
    private final Database database;

    D1Client(Caller caller, String id) {
        this.caller = caller;
        this.id = id;
        database = caller.cells(D1Cell.class, Database.class).getByName(id);
    }

    @Override
    public D1Statement prepare(String sql) {
        return new Statement(sql, List.of());
    }

    @Override
    public List<D1Result> batch(List<D1Statement> statements) {
        if (statements.isEmpty() || statements.size() > MAX_BATCH) {
            throw new IllegalArgumentException(
                    "A batch takes 1 to %d statements, not %d.".formatted(MAX_BATCH, statements.size()));
        }
        List<Query> queries = new ArrayList<>();
        for (D1Statement each : statements) {
            if (!(each instanceof Statement statement && statement.databaseId().equals(id))) {
                throw new IllegalArgumentException("A batch takes only statements that its own database has prepared.");
            }
            queries.add(new Query(statement.sql, statement.arguments, false, "Statement " + (queries.size() + 1)));
        }
        return open()
                .map(transaction -> transaction.nest(() -> transaction.run(queries)))
                .orElseGet(() -> database.batch(queries))
                .stream()
                .map(this::resultOf)
                .toList();
    }

    @Override
    public D1ExecResult exec(String sql) {
        Totals totals = transaction(SCRIPT_TIME, () -> runScript(Script.ofText(sql), _ -> {}));
        return new D1ExecResult(totals.statements(), Duration.ofNanos(totals.nanos()));
    }

    @Override
    public <T extends @Nullable Object> T transaction(Callable<T> work) {
        return transaction(TRANSACTION_TIME, work);
    }

    <T extends @Nullable Object> T transaction(Duration limit, Callable<T> work) {
        Optional<OpenTransaction> outer = open();
        if (outer.isPresent()) {
            return outer.get().nest(work);
        }
        try (OpenTransaction transaction = new OpenTransaction(caller, database, limit)) {
            Map<String, OpenTransaction> all = new HashMap<>(OPEN.orElse(Map.of()));
            all.put(id, transaction);
            return ScopedValue.where(OPEN, all).call(() -> transaction.nest(work));
        }
    }

    /** Inside a transaction. */
    Totals runScript(Script script, Consumer<Outcome> results) throws IOException {
        Totals totals = Totals.NONE;
        for (Optional<List<Query>> some = script.next(); some.isPresent(); some = script.next()) {
            for (List<Query> step : some.get().stream()
                    .gather(Gatherers.windowFixed(STATEMENTS_PER_STEP))
                    .toList()) {
                for (Outcome outcome : open().orElseThrow().run(step)) {
                    totals = totals.plus(outcome);
                    results.accept(outcome);
                }
            }
        }
        return totals;
    }

    Body dump() {
        return database.fetch(Request.get(Database.DUMP)).body();
    }

    private Optional<OpenTransaction> open() {
        return OPEN.isBound() ? Optional.ofNullable(OPEN.get().get(id)) : Optional.empty();
    }

    private D1Result query(Query query) {
        return resultOf(
                open().map(transaction -> transaction.run(List.of(query)).getFirst())
                        .orElseGet(() -> database.query(query)));
    }

    private D1Result resultOf(Outcome outcome) {
        return new D1Result(
                outcome.columns(), caller.conversions().rows(outcome.columns(), outcome.rows()), outcome.meta());
    }

    private final class Statement implements D1Statement {
        private final String sql;
        private final List<@Nullable Object> arguments;

        Statement(String sql, List<@Nullable Object> arguments) {
            this.sql = sql;
            this.arguments = arguments;
        }

        @Override
        public D1Statement bind(@Nullable Object... given) {
            List<@Nullable Object> bound = new ArrayList<>();
            // Java passes a lone null as the array itself.
            for (Object argument : given == null ? new Object[1] : given) {
                bound.add(
                        switch (caller.conversions().toSql(argument, bound.size() + 1)) {
                            case null -> null;
                            case Double real when !Double.isFinite(real) -> null;
                            case byte[] blob -> blob.clone();
                            case Object value -> value;
                        });
            }
            return new Statement(sql, bound);
        }

        @Override
        public D1Result all() {
            return query(new Query(sql, arguments, false, ""));
        }

        @Override
        public Optional<Row> first() {
            return query(new Query(sql, arguments, true, "")).results().stream().findFirst();
        }

        String databaseId() {
            return id;
        }
    }
}
