package dev.cellj.spi;

import java.util.regex.Pattern;

/**
 * The name under which a cell is owned and stored: {@code Class:id}. It is safe as one segment of a path or object
 * key.
 */
public record CellKey(String value) implements Comparable<CellKey> {
    private static final Pattern FORM = Pattern.compile("[A-Za-z0-9_.:$-]{1,255}");

    /** Throws {@link IllegalArgumentException} unless the value {@linkplain #isValid is valid}. */
    public CellKey {
        if (!isValid(value)) {
            throw new IllegalArgumentException(
                    "'" + value + "' is no cell key: use 1 to 255 of A-Z, a-z, 0-9 and _-.:$");
        }
    }

    /** Whether the text can name a cell. Names read from a bucket need this check too. */
    public static boolean isValid(String value) {
        return FORM.matcher(value).matches() && !value.equals(".") && !value.equals("..");
    }

    @Override
    public int compareTo(CellKey other) {
        return value.compareTo(other.value);
    }

    @Override
    public String toString() {
        return value;
    }
}
