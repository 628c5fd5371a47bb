package dev.cellj.benchmarks;

import java.nio.ByteBuffer;

/** The text that sockets exchange: 32 letters that spell a cell's number and the message's own, twice. */
final class Message {
    static final int BYTES = 32;

    private Message() {}

    static void write(ByteBuffer out, int cell, int sequence, long mask) {
        long first = letters(cell) ^ mask;
        long second = letters(sequence) ^ mask;
        out.putLong(first).putLong(second).putLong(first).putLong(second);
    }

    static boolean isAt(ByteBuffer in, int index, int cell, int sequence) {
        long first = letters(cell);
        long second = letters(sequence);
        return in.getLong(index) == first
                && in.getLong(index + 8) == second
                && in.getLong(index + 16) == first
                && in.getLong(index + 24) == second;
    }

    /** Eight letters from a to p, one for each four bits. */
    private static long letters(int number) {
        long letters = 0;
        for (int shift = Integer.SIZE - 4; shift >= 0; shift -= 4) {
            letters = (letters << 8) | ('a' + ((number >>> shift) & 15));
        }
        return letters;
    }
}
