package dev.cellj.spi.lease;

/** One period of ownership of a cell. An epoch has a single writer, and a later one fences all before it. */
public record Epoch(long number) implements Comparable<Epoch> {
    /** The epoch of a cell that has never changed hands. */
    public static final Epoch FIRST = new Epoch(1);

    /** Epochs count from 1. */
    public Epoch {
        if (number < 1) {
            throw new IllegalArgumentException("Epochs count from 1, not " + number);
        }
    }

    @Override
    public int compareTo(Epoch other) {
        return Long.compare(number, other.number);
    }

    public Epoch next() {
        return new Epoch(number + 1);
    }
}
