package dev.cellj.core.wire;

import dev.cellj.api.Body;
import dev.cellj.api.Headers;
import dev.cellj.api.Response;
import dev.cellj.core.body.Bodies;
import dev.cellj.core.turn.Threads;
import dev.cellj.spi.BodySource;
import dev.cellj.spi.peer.Exchange;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** The caller's end of one call to another node. It takes a thread only to send a streamed body. */
public final class Asking implements AutoCloseable {
    private final Exchange exchange;
    private final Duplex duplex;
    private final CompletableFuture<Incoming> answer = new CompletableFuture<>();

    /** The body, if the opening has announced one, is left unread until the other node has taken the call. */
    public Asking(Exchange exchange, @Nullable BodySource body) {
        this.exchange = exchange;
        duplex = new Duplex(exchange);
        listen(body);
    }

    /**
     * Completes on a thread that must not be kept waiting, or fails with an {@link IOException}. {@link #response} or
     * {@link #close} must follow.
     */
    public CompletableFuture<Incoming> answer() {
        return answer;
    }

    /** Reads an answer of {@link Tag#RESPONDED}. Its body or socket takes over the exchange. */
    public Response response(Incoming in) {
        int status = in.integer();
        Headers headers = Heads.readHeaders(in);
        if (in.flag()) {
            return Response.upgrade(new FarSocket(exchange)).withHeaders(headers);
        }
        Body body = Heads.readBody(in, () -> new ChunkStream(exchange, duplex::flowEnded, exchange::close));
        BodySource source = body.take();
        if (source instanceof BodySource.Bytes) {
            duplex.flowEnded();
        }
        return Bodies.send(Response.of(status, headers, Body.from(source)), null);
    }

    @Override
    public void close() {
        exchange.close();
    }

    private void listen(@Nullable BodySource unsent) {
        var _ = exchange.next().whenComplete((message, failure) -> {
            if (failure != null) {
                answer.completeExceptionally(failure instanceof CompletionException ? failure.getCause() : failure);
                return;
            }
            try {
                hear(new Incoming(message), unsent);
            } catch (RuntimeException e) {
                answer.completeExceptionally(new IOException("Its answer is malformed.", e));
            }
        });
    }

    private void hear(Incoming message, @Nullable BodySource unsent) {
        if (message.tag() != Tag.TAKEN || unsent == null) {
            answer.complete(message);
            return;
        }
        duplex.requestBodyBegins();
        Threads.start(() -> {
            try {
                ChunkStream.send(unsent, exchange);
            } finally {
                duplex.flowEnded();
            }
        });
        listen(null);
    }
}
