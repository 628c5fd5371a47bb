package com.example.chat;

import dev.cellj.api.Body;
import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Sql;
import dev.cellj.api.WebSocket;
import dev.cellj.api.schema.Migrations;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * One room. No field holds state, so it can leave memory at any time: history is in SQL, a socket's tag is its user's
 * name, and its attachment is its {@link Pace}.
 */
public final class Room implements Cell {
    private static final Migrations SCHEMA = Migrations.fromResources(Room.class, "db");
    private static final Pattern USER_NAME = Pattern.compile("[^\\p{C}]{1,24}");
    private static final String SAY = "say ";
    private static final int MAX_SOCKETS = 200;
    private static final int MAX_TEXT_LENGTH = 1_000;
    private static final int KEPT_MESSAGES = 200;
    private static final int POLICY_VIOLATION = 1008;

    private final CellContext ctx;
    private final Sql sql;

    public Room(CellContext ctx) {
        this.ctx = ctx;
        sql = ctx.storage().sql();
        SCHEMA.apply(ctx.storage());
        ctx.setWebSocketAutoResponse("ping", "pong");
    }

    @Override
    public Response fetch(Request request) {
        String name = request.query("name").orElse("").strip();
        if (!USER_NAME.matcher(name).matches()) {
            return Response.text("A name is 1 to 24 visible characters.").withStatus(400);
        }
        if (ctx.getWebSockets().size() >= MAX_SOCKETS) {
            return Response.text("The room is full.").withStatus(503);
        }
        WebSocket socket = ctx.acceptWebSocket(request, name);
        socket.send(event(
                "history",
                sql.exec("SELECT author, text, millis FROM messages ORDER BY id")
                        .toList(Message.class)));
        announcePresence();
        return Response.upgrade(socket);
    }

    @Override
    public void webSocketMessage(WebSocket socket, String command) {
        String text = command.startsWith(SAY) ? command.substring(SAY.length()).strip() : "";
        if (text.isEmpty() || text.length() > MAX_TEXT_LENGTH) {
            socket.close(POLICY_VIOLATION, "Send 'say', a space, and 1 to " + MAX_TEXT_LENGTH + " characters.");
            return;
        }
        long now = ctx.clock().millis();
        Pace pace = socket.deserializeAttachment(Pace.class).orElse(new Pace(now));
        if (pace.allows(now)) {
            socket.serializeAttachment(pace.afterMessage(now));
            post(new Message(nameOf(socket), text, now));
        } else if (socket.isOpen()) {
            socket.send(event("tooFast", text));
        }
    }

    @Override
    public void webSocketClose(WebSocket socket, int code, String reason, boolean wasClean) {
        announcePresence();
    }

    /** No one sees the message before it is durable: the broadcast waits for the insert. */
    private void post(Message message) {
        sql.exec(
                "INSERT INTO messages (author, text, millis) VALUES (?, ?, ?)",
                message.author(),
                message.text(),
                message.millis());
        sql.exec("DELETE FROM messages WHERE id <= last_insert_rowid() - ?", KEPT_MESSAGES);
        ctx.broadcast(event("message", message));
    }

    private void announcePresence() {
        List<String> names = ctx.getWebSockets().stream()
                .map(this::nameOf)
                .distinct()
                .sorted()
                .toList();
        ctx.broadcast(event("presence", names));
    }

    private String nameOf(WebSocket socket) {
        return ctx.getTags(socket).getFirst();
    }

    private static String event(String type, Object data) {
        return Body.ofJson(Map.of("type", type, "data", data)).text();
    }

    record Message(String author, String text, long millis) {}

    /** Allows a burst of ten messages, and then two a second. Each costs time, which is paid off as the clock runs. */
    record Pace(long paidOffMillis) {
        private static final long COST_MILLIS = 500;
        private static final long CREDIT_MILLIS = 10 * COST_MILLIS;

        boolean allows(long now) {
            return paidOffMillis + COST_MILLIS - now <= CREDIT_MILLIS;
        }

        Pace afterMessage(long now) {
            return new Pace(Math.max(paidOffMillis, now) + COST_MILLIS);
        }
    }
}
