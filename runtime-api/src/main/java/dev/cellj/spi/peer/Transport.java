package dev.cellj.spi.peer;

/** The port through which the nodes of a fleet, and only they, reach each other. Implementations are thread-safe. */
public interface Transport extends AutoCloseable {
    /** Starts to take exchanges that are meant for the name. Called at most once; a client need not listen. */
    Peer listen(String name);

    /** Gives a name its one service. Until then its exchanges fail with {@link NotDeliveredException}. */
    void serve(String service, Service handler);

    /**
     * Starts an exchange without blocking or failing: a failure shows in {@link Exchange#next}. Exchanges with one
     * peer reach their services in the order of these calls.
     */
    Exchange open(Peer peer, String service, byte[] opening);

    /** Fails the exchanges that this node has opened with the peer, which may be frozen. Never blocks. */
    void disconnect(Peer peer);

    /**
     * Takes no more exchanges, so that later ones are not delivered, sends what is queued, and ends the rest. It may
     * first give those that it has taken a short while to end.
     */
    @Override
    void close();

    /** Takes exchanges of one kind. */
    @FunctionalInterface
    interface Service {
        /** Must not block, and must close the exchange in the end. If it throws, the exchange is closed. */
        void accept(byte[] opening, Exchange exchange);
    }
}
