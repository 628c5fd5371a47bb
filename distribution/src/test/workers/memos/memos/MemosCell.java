package memos;

import dev.cellj.api.AlarmInfo;
import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Storage;
import java.time.Instant;

/** Counts its memos only as it starts, so an answer shows whether the instance is new. */
public final class MemosCell implements Cell {
    private final Storage storage;
    private final long countAtStart;

    public MemosCell(CellContext ctx) {
        storage = ctx.storage();
        storage.sql().exec("CREATE TABLE IF NOT EXISTS memos (body)");
        countAtStart = storage.sql().exec("SELECT count(*) FROM memos").one().getLong(0);
    }

    @Override
    public Response fetch(Request request) {
        if (request.path().equals("/remind")) {
            storage.setAlarm(Instant.parse("2100-01-01T00:00:00Z"));
            storage.setTimer("tidy", Instant.parse("2101-01-01T00:00:00Z"));
        }
        return Response.text(Long.toString(countAtStart));
    }

    @Override
    public void alarm(AlarmInfo alarm) {}
}
