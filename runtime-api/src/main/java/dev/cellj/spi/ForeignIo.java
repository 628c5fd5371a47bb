package dev.cellj.spi;

/** Where the JDK's instrumented network classes meet the output gate. */
public final class ForeignIo {
    private static volatile Runnable gate = () -> {};

    private ForeignIo() {}

    /** Called by the host before any Worker runs. */
    public static void install(Runnable hostGate) {
        gate = hostGate;
    }

    /**
     * If this thread holds a cell's turn, commits it and waits until its writes are durable. Throws a
     * {@link dev.cellj.api.CellJException} inside a transaction, or on a thread of an instance that was reset.
     */
    public static void beforeSend() {
        gate.run();
    }
}
