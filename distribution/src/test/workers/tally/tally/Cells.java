package tally;

import dev.cellj.api.AlarmInfo;
import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.WebSocket;

/** One counter under two class names. */
final class Cells {
    private Cells() {}

    record Count(long value) {}

    public static class Tally implements Cell {
        private final CellContext ctx;

        public Tally(CellContext ctx) {
            this.ctx = ctx;
        }

        @Override
        public Response fetch(Request request) {
            if (request.path().equals("/socket")) {
                return Response.upgrade(ctx.acceptWebSocket(request));
            }
            long next =
                    ctx.storage().get("count", Count.class).map(Count::value).orElse(0L) + 1;
            ctx.storage().put("count", new Count(next));
            ctx.storage().setAlarm(ctx.clock().instant());
            return Response.text(Long.toString(next));
        }

        @Override
        public void alarm(AlarmInfo info) {}

        @Override
        public void webSocketMessage(WebSocket socket, String message) {
            socket.send(App.VERSION);
        }
    }

    public static final class Score extends Tally {
        public Score(CellContext ctx) {
            super(ctx);
        }
    }
}
