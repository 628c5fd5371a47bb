package probe;

import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;
import dev.cellj.api.Storage;
import java.util.Map;

public final class ProbeCell implements Cell, Probe {
    private final Storage storage;

    public ProbeCell(CellContext ctx) {
        storage = ctx.storage();
    }

    /** A separate read and write, which only the cell's turn keeps together. */
    @Override
    public Tally add() {
        Tally next =
                new Tally(storage.get("tally", Tally.class).map(Tally::count).orElse(0L) + 1);
        storage.put("tally", next);
        return next;
    }

    @Override
    public void run(String sql) {
        storage.sql().exec(sql);
    }

    @Override
    public void storeAThread() {
        storage.put(Map.of("tally", new Tally(-1), "thread", Thread.currentThread()));
    }
}
