package dev.cellj.benchmarks.counter;

import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.WebSocket;

/** Sends each message back on its hibernatable socket. */
public final class EchoCell implements Cell {
    private final CellContext ctx;

    public EchoCell(CellContext ctx) {
        this.ctx = ctx;
    }

    @Override
    public Response fetch(Request request) {
        return Response.upgrade(ctx.acceptWebSocket(request));
    }

    @Override
    public void webSocketMessage(WebSocket socket, String message) {
        socket.send(message);
    }
}
