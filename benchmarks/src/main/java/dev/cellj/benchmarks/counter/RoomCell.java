package dev.cellj.benchmarks.counter;

import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.WebSocket;

/** Sends each message to all its hibernatable sockets. */
public final class RoomCell implements Cell, Visited {
    private final CellContext ctx;
    private long visits;

    public RoomCell(CellContext ctx) {
        this.ctx = ctx;
    }

    @Override
    public Response fetch(Request request) {
        return Response.upgrade(ctx.acceptWebSocket(request));
    }

    @Override
    public void webSocketMessage(WebSocket socket, String message) {
        ctx.broadcast(message);
    }

    @Override
    public long visit() {
        return ++visits;
    }
}
