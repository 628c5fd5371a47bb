package com.example.limiter;

import dev.cellj.api.AlarmInfo;
import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;
import java.time.Duration;

/** Counts in storage, and forgets by alarm. Its name starts with the plugin's, since reserved names must be unique. */
public final class LimiterWindowCell implements Cell, Window {
    private final CellContext ctx;

    public LimiterWindowCell(CellContext ctx) {
        this.ctx = ctx;
    }

    @Override
    public boolean admit(int limit, Duration period) {
        int used = ctx.storage().get("used", Integer.class).orElse(0);
        if (used >= limit) {
            return false;
        }
        if (used == 0) {
            ctx.storage().setAlarm(ctx.clock().instant().plus(period));
        }
        ctx.storage().put("used", used + 1);
        return true;
    }

    @Override
    public void alarm(AlarmInfo info) {
        ctx.storage().deleteAll();
    }
}
