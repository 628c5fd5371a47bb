package dev.cellj.benchmarks.counter;

import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;
import dev.cellj.api.Sql;

/** Runs the same statements as its twin in {@code workerd/counter.js}. */
public final class CounterCell implements Cell, Counter {
    private final Sql sql;
    private long visits;

    public CounterCell(CellContext ctx) {
        sql = ctx.storage().sql();
        sql.exec("CREATE TABLE IF NOT EXISTS counter (id INTEGER PRIMARY KEY, n INTEGER NOT NULL)");
    }

    @Override
    public long increment() {
        return sql.exec("INSERT INTO counter VALUES (1, 1) ON CONFLICT (id) DO UPDATE SET n = n + 1 RETURNING n")
                .one()
                .getLong("n");
    }

    @Override
    public long read() {
        return sql.exec("SELECT coalesce(max(n), 0) AS n FROM counter").one().getLong("n");
    }

    @Override
    public Order echo(Order order) {
        return order;
    }

    @Override
    public long visit() {
        return ++visits;
    }
}
