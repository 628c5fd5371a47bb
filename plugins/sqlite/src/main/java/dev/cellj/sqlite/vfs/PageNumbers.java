package dev.cellj.sqlite.vfs;

import java.util.Arrays;

/** A set of page numbers. Unlike a bit set, it costs nothing for the pages that are not in it. */
final class PageNumbers {
    private static final int FIRST_CAPACITY = 8;

    private int[] numbers = new int[FIRST_CAPACITY];
    private int count;

    boolean isEmpty() {
        return count == 0;
    }

    void add(int pageNumber) {
        if (count == numbers.length) {
            compact(Integer.MAX_VALUE);
            numbers = Arrays.copyOf(numbers, Math.max(numbers.length, count * 2));
        }
        numbers[count++] = pageNumber;
    }

    /** Empties the set, and gives its numbers up to the last in ascending order. */
    int[] drain(int last) {
        compact(last);
        int[] drained = Arrays.copyOf(numbers, count);
        numbers = new int[FIRST_CAPACITY];
        count = 0;
        return drained;
    }

    private void compact(int last) {
        Arrays.sort(numbers, 0, count);
        int distinct = 0;
        for (int i = 0; i < count && numbers[i] <= last; i++) {
            if (distinct == 0 || numbers[i] != numbers[distinct - 1]) {
                numbers[distinct++] = numbers[i];
            }
        }
        count = distinct;
    }
}
