package com.example.orders;

import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;
import dev.cellj.api.Sql;

/** Keys each effect by its order, which is what lets a step or a delivery be repeated. */
final class AccountCell implements Cell, Account {
    private final Sql sql;

    AccountCell(CellContext ctx) {
        sql = ctx.storage().sql();
        sql.exec("""
                CREATE TABLE IF NOT EXISTS charge (order_id TEXT PRIMARY KEY, cents INTEGER NOT NULL);
                CREATE TABLE IF NOT EXISTS notice (order_id TEXT UNIQUE, text TEXT NOT NULL)""");
    }

    @Override
    public void charge(String order, long cents) {
        sql.exec("INSERT OR IGNORE INTO charge VALUES (?, ?)", order, cents);
    }

    @Override
    public void refund(String order) {
        sql.exec("REPLACE INTO charge VALUES (?, 0)", order);
    }

    @Override
    public void deliver(Order.Notice notice) {
        sql.exec("INSERT OR IGNORE INTO notice VALUES (?, ?)", notice.order(), notice.text());
    }

    @Override
    public Statement statement() {
        return new Statement(
                sql.exec("SELECT coalesce(sum(cents), 0) FROM charge").one(Long.class),
                sql.exec("SELECT text FROM notice ORDER BY rowid DESC LIMIT 100")
                        .toList(String.class));
    }
}
