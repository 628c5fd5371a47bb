package dev.cellj.peers;

import dev.cellj.spi.peer.Exchange;
import dev.cellj.spi.peer.NotDeliveredException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** An exchange that was refused before it left this node. */
final class Undelivered implements Exchange {
    private final NotDeliveredException reason;

    Undelivered(String message, @Nullable Throwable cause) {
        this.reason = new NotDeliveredException(message, cause);
    }

    @Override
    public void send(byte[] message) throws NotDeliveredException {
        throw reason;
    }

    @Override
    public CompletableFuture<byte[]> next() {
        return CompletableFuture.failedFuture(reason);
    }

    @Override
    public void close() {}
}
