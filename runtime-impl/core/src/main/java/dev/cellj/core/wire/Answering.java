package dev.cellj.core.wire;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.core.body.Bodies;
import dev.cellj.core.turn.Threads;
import dev.cellj.spi.BodySource;
import dev.cellj.spi.peer.Exchange;
import dev.cellj.spi.socket.Frame;
import dev.cellj.spi.socket.SocketEnd;

/** The callee's end of one call from another node. No method blocks, and a caller that has gone fails none. */
public final class Answering {
    private final Exchange exchange;
    private final Duplex duplex;
    private final Runnable onAnswered;
    private boolean bodyFollows;

    /** {@code onAnswered} runs once the answer has been sent, to the end of its body. */
    public Answering(Exchange exchange, Runnable onAnswered) {
        this.exchange = exchange;
        this.onAnswered = onAnswered;
        duplex = new Duplex(exchange);
    }

    /** Reads the request in an opening. A streamed body comes only after {@link #taken}. */
    public Request request(Incoming in) {
        Request request = Heads.readRequest(in, () -> {
            bodyFollows = true;
            duplex.requestBodyBegins();
            return new ChunkStream(exchange, duplex::flowEnded, duplex::flowEnded);
        });
        return Bodies.send(request, null);
    }

    /** Says that the call has started, and will not be turned away. */
    public void taken() {
        if (bodyFollows) {
            Messages.offer(exchange, new Outgoing(Tag.TAKEN).toBytes());
        }
    }

    /** Ends the exchange with one message. */
    public void answer(Outgoing message) {
        Messages.offer(exchange, message.toBytes());
        exchange.close();
        onAnswered.run();
    }

    public void fail(Throwable failure) {
        answer(Failures.write(new Outgoing(Tag.FAILED), failure));
    }

    /** If this throws, nothing has been sent. */
    public void respond(Response response) {
        Outgoing head = Heads.writeHeaders(new Outgoing(Tag.RESPONDED).integer(response.status()), response.headers());
        if (response.webSocket().orElse(null) instanceof SocketEnd.Source socket) {
            upgrade(head.flag(true), socket.end());
            return;
        }
        BodySource body = response.body().take();
        Messages.offer(exchange, Heads.writeBody(head.flag(false), body).toBytes());
        if (!Heads.isStreamed(body)) {
            answered();
            return;
        }
        if (!bodyFollows) {
            // Nothing more can come but the news that the reader has gone, which a quiet body would not notice.
            var _ = exchange.next().whenCompleteAsync((_, _) -> body.discard(), Threads::start);
        }
        Threads.start(() -> {
            try {
                ChunkStream.send(body, exchange);
            } finally {
                answered();
            }
        });
    }

    private void upgrade(Outgoing head, SocketEnd socket) {
        if (bodyFollows) {
            Threads.start(() -> socket.ended(Frame.Close.DROPPED, "", false, null));
            throw new CellJException(ErrorCode.BAD_REQUEST, "A request for a WebSocket cannot have a streamed body.");
        }
        SocketRelay relay = new SocketRelay(socket, exchange);
        socket.connect(relay);
        Messages.offer(exchange, head.toBytes());
        relay.start();
        onAnswered.run();
    }

    private void answered() {
        duplex.flowEnded();
        onAnswered.run();
    }
}
