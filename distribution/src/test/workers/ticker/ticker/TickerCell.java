package ticker;

import dev.cellj.api.AlarmInfo;
import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;

public record TickerCell(CellContext ctx) implements Cell, Ticker {
    @Override
    public long increment() {
        long next = read() + 1;
        ctx.storage().put("count", next);
        return next;
    }

    @Override
    public long read() {
        return ctx.storage().get("count", Long.class).orElse(0L);
    }

    @Override
    public long startTicking() {
        ctx.storage().setAlarm(ctx.clock().instant().plusMillis(300));
        return read();
    }

    @Override
    public void alarm(AlarmInfo info) {
        System.out.println("rang " + ctx.id().name().orElseThrow());
        startTicking();
    }
}
