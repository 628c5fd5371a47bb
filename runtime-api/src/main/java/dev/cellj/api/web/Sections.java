package dev.cellj.api.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * Cuts a multipart body at its delimiters, in one fixed buffer. For one thread at a time.
 *
 * <p>The bytes from {@code position} to {@code known} belong to the current section; those from there to {@code limit}
 * are still to be searched. The search is linear because only a delimiter's first byte is a CR: no byte that a failed
 * match passed over can start another.
 */
final class Sections {
    private static final int BUFFER_BYTES = 32 << 10;

    private final InputStream in;
    private final String boundary;
    private final byte[] delimiter;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private int position;
    private int known;
    private int limit;

    /** Whether a delimiter starts at {@code known}. */
    private boolean delimited;

    Sections(InputStream in, String boundary) {
        this.in = in;
        this.boundary = boundary;
        delimiter = ("\r\n--" + boundary).getBytes(ISO_8859_1);
        // The first delimiter needs no line break before it.
        buffer[limit++] = '\r';
        buffer[limit++] = '\n';
    }

    /** The section's next byte, or -1 at its end. */
    int read() throws IOException {
        return hasMore() ? buffer[position++] & 0xFF : -1;
    }

    /** Reads from the section; -1 at its end. */
    int read(byte[] into, int offset, int length) throws IOException {
        if (!hasMore()) {
            return -1;
        }
        int count = Math.min(length, known - position);
        System.arraycopy(buffer, position, into, offset, count);
        position += count;
        return count;
    }

    /** Skips the rest of the section and its delimiter, and says whether another section follows. */
    boolean advance() throws IOException {
        while (hasMore()) {
            position = known;
        }
        position += delimiter.length;
        known = position;
        delimited = false;
        while (limit - position < 2) {
            fill();
        }
        return buffer[position] != '-' || buffer[position + 1] != '-';
    }

    private boolean hasMore() throws IOException {
        while (position == known && !delimited) {
            search();
            if (position == known && !delimited) {
                fill();
            }
        }
        return position < known;
    }

    /** Moves {@code known} to the first byte that starts a delimiter, or may once more has arrived. */
    private void search() {
        for (; known < limit; known++) {
            if (buffer[known] == '\r') {
                int length = Math.min(delimiter.length, limit - known);
                if (Arrays.equals(buffer, known, known + length, delimiter, 0, length)) {
                    delimited = length == delimiter.length;
                    return;
                }
            }
        }
    }

    private void fill() throws IOException {
        limit -= position;
        System.arraycopy(buffer, position, buffer, 0, limit);
        position = 0;
        known = 0;
        int count = in.read(buffer, limit, buffer.length - limit);
        if (count < 0) {
            throw new CellJException(
                    ErrorCode.BAD_REQUEST,
                    "The multipart body ends before its closing --" + boundary
                            + "--. It is cut short, has another boundary, or its lines do not end in CRLF.");
        }
        limit += count;
    }
}
