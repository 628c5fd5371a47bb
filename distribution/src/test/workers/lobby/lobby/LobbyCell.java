package lobby;

import dev.cellj.api.Body;
import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;
import dev.cellj.api.EventStream;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.WebSocket;
import dev.cellj.api.WebSocketListener;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Random;
import java.util.UUID;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** Holds sockets and streams, and notes in storage how the last one ended. */
public final class LobbyCell implements Cell {
    private final CellContext ctx;
    private final UUID instance = UUID.randomUUID();

    public LobbyCell(CellContext ctx) {
        this.ctx = ctx;
    }

    @Override
    public Response fetch(Request request) throws IOException {
        return switch (request.path()) {
            case "/join" -> join(request);
            case "/relay" -> relay(request);
            case "/events" -> events();
            case "/broadcast" -> Response.json(ctx.broadcast(request.body().text()));
            case "/ended" ->
                Response.text(ctx.storage().get("ended", String.class).orElse(""));
            case "/upload" -> upload(request);
            case "/download" -> download(Integer.parseInt(request.query("mib").orElseThrow()));
            default -> Response.status(404);
        };
    }

    @Override
    public void webSocketMessage(WebSocket socket, String message) {
        switch (message) {
            case "instance" -> socket.send(instance.toString());
            case "who" ->
                socket.send(ctx.getTags(socket) + " "
                        + socket.deserializeAttachment(String.class).orElseThrow());
            case "throw" -> throw new IllegalStateException("confidential ".repeat(20));
            default -> socket.send(message);
        }
    }

    @Override
    public void webSocketClose(WebSocket socket, int code, String reason, boolean wasClean) {
        ctx.storage().put("ended", socket.deserializeAttachment(String.class).orElseThrow() + " " + code);
    }

    private Response join(Request request) {
        WebSocket socket = ctx.acceptWebSocket(request, "guest");
        socket.serializeAttachment(request.query("user").orElseThrow());
        return Response.upgrade(socket);
    }

    /** Joins the client to an outbound socket. */
    private Response relay(Request request) {
        Forwarder toClient = new Forwarder();
        Forwarder toServer = new Forwarder();
        toClient.target = ctx.accept(request, toServer);
        toServer.target = ctx.connect(Request.get(request.query("to").orElseThrow()), toClient);
        return Response.upgrade(toClient.target);
    }

    private Response events() {
        EventStream stream = ctx.eventStream(() -> ctx.storage().put("ended", "events"));
        stream.send("welcome");
        return stream.response();
    }

    private static Response upload(Request request) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(request.body().stream(), new CRC32C())) {
            return Response.text(in.transferTo(OutputStream.nullOutputStream()) + " "
                    + in.getChecksum().getValue());
        }
    }

    /** Blocks of a mebibyte from one seed, each marked with its number. */
    private static Response download(int blocks) {
        return Response.of(Body.streaming(out -> {
            byte[] block = new byte[1 << 20];
            new Random(1).nextBytes(block);
            for (int n = 0; n < blocks; n++) {
                ByteBuffer.wrap(block).putInt(n);
                out.write(block);
            }
        }));
    }

    private static final class Forwarder implements WebSocketListener {
        private WebSocket target;

        @Override
        public void webSocketMessage(WebSocket socket, String message) {
            target.send(message);
        }

        @Override
        public void webSocketClose(WebSocket socket, int code, String reason, boolean wasClean) {
            target.close(4000, "The other side left");
        }
    }
}
