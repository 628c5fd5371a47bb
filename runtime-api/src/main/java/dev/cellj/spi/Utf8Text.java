package dev.cellj.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/** The text of a file that a person wrote. */
public final class Utf8Text {
    private Utf8Text() {}

    /** The text without a byte order mark, and with every line ending as {@code \n}. */
    public static String decode(String file, byte[] content, ErrorCode ifMalformed) {
        return decode(file, 1, content, ifMalformed);
    }

    /** As {@link #decode(String, byte[], ErrorCode)}, for whole lines of the file from the one with that number. */
    public static String decode(String file, int firstLine, byte[] content, ErrorCode ifMalformed) {
        CharBuffer decoded = CharBuffer.allocate(content.length);
        boolean malformed = UTF_8.newDecoder()
                .decode(ByteBuffer.wrap(content), decoded, true)
                .isError();
        String lines = decoded.flip().toString().replaceAll("\r\n?", "\n");
        String text = firstLine == 1 && lines.startsWith("\uFEFF") ? lines.substring(1) : lines;
        if (malformed) {
            throw new CellJException(
                    ifMalformed,
                    file + ":" + (firstLine - 1 + lastLine(text)) + ": this is not UTF-8. Save the file as UTF-8.");
        }
        return text;
    }

    /** The number, from 1, of the line on which the text ends. */
    public static int lastLine(String text) {
        return 1 + (int) text.chars().filter(c -> c == '\n').count();
    }
}
