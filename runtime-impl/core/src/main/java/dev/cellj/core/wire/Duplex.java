package dev.cellj.core.wire;

import dev.cellj.spi.peer.Exchange;
import java.util.concurrent.atomic.AtomicInteger;

/** Closes an exchange once its answer and its request's body, either of which may outlast the other, have both ended. */
final class Duplex {
    private final Exchange exchange;
    private final AtomicInteger flows = new AtomicInteger(1);

    Duplex(Exchange exchange) {
        this.exchange = exchange;
    }

    void requestBodyBegins() {
        flows.incrementAndGet();
    }

    void flowEnded() {
        if (flows.decrementAndGet() == 0) {
            exchange.close();
        }
    }
}
