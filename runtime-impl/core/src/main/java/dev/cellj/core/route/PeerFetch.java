package dev.cellj.core.route;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.core.turn.Threads;
import dev.cellj.core.wire.Answering;
import dev.cellj.core.wire.Asking;
import dev.cellj.core.wire.Failures;
import dev.cellj.core.wire.Heads;
import dev.cellj.core.wire.Incoming;
import dev.cellj.core.wire.Outgoing;
import dev.cellj.core.wire.Tag;
import dev.cellj.spi.BodySource;
import dev.cellj.spi.peer.NotDeliveredException;
import dev.cellj.spi.peer.Peer;
import dev.cellj.spi.peer.Transport;
import java.util.concurrent.ExecutionException;

/** HTTP requests between the nodes of a fleet, with bodies streamed both ways. */
public final class PeerFetch {
    private PeerFetch() {}

    /**
     * Sends the request once, and waits for the head of its response, an interrupt or the loss of the peer.
     *
     * @throws CellJException {@code UNAVAILABLE} if it never reached the service, {@code OWNER_LOST} if it may have, or
     *     what the service threw
     */
    public static Response fetch(Transport transport, Peer peer, String service, Request request) {
        BodySource body = request.body().take();
        byte[] opening =
                Heads.writeRequest(new Outgoing(Tag.FETCH), request, body).toBytes();
        Asking asking = new Asking(transport.open(peer, service, opening), body);
        try {
            Incoming answer = await(asking, peer);
            return switch (answer.tag()) {
                case RESPONDED -> asking.response(answer);
                case FAILED -> throw Failures.read(answer);
                default -> throw answer.unexpected();
            };
        } catch (RuntimeException e) {
            asking.close();
            throw e;
        }
    }

    /** Answers the requests for the service, each on a virtual thread of its own. */
    public static void serve(Transport transport, String service, Fetcher handler) {
        transport.serve(service, (opening, exchange) -> {
            Answering answering = new Answering(exchange, () -> {});
            Request request = answering.request(new Incoming(opening));
            Threads.start(() -> {
                try {
                    answering.taken();
                    answering.respond(handler.fetch(request));
                } catch (Throwable e) {
                    answering.fail(e);
                }
            });
        });
    }

    private static Incoming await(Asking asking, Peer peer) {
        try {
            return asking.answer().get();
        } catch (ExecutionException e) {
            throw new CellJException(
                    e.getCause() instanceof NotDeliveredException ? ErrorCode.UNAVAILABLE : ErrorCode.OWNER_LOST,
                    "The node " + peer + " did not answer: " + e.getCause(),
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CellJException(ErrorCode.INTERRUPTED, "Interrupted while waiting for " + peer + ".", e);
        }
    }
}
