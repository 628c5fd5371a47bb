package ticker;

public interface Ticker {
    long increment();

    long read();

    /** From now on the cell says on the standard output, a few times a second, that its alarm has rung. */
    long startTicking();
}
