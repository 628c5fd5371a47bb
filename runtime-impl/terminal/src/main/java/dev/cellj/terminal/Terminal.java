package dev.cellj.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.spi.json.InstalledJson;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Data goes to standard output, in UTF-8, and messages to standard error. Stored text cannot steer the terminal. */
public final class Terminal {
    /** Controls, line breaks, and the marks that reverse text. */
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\u2028-\\u202E\\u2066-\\u2069]");

    /** {@code System.out} would hide a full disk. */
    private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);

    private Terminal() {}

    /** Writes text whose stored parts have been through {@link #printable} or {@link #json}. */
    public static void print(CharSequence text) throws IOException {
        OUT.write(text.toString().getBytes(UTF_8));
    }

    /** Copies stored bytes as they are. */
    public static void copy(InputStream data) throws IOException {
        data.transferTo(OUT);
    }

    public static void say(String message) {
        System.err.println(printable(message));
    }

    /** The text with JSON's escapes for all that a terminal would act on. */
    public static String printable(String text) {
        return UNSAFE.matcher(text)
                .replaceAll(
                        match -> Matcher.quoteReplacement(escape(match.group().charAt(0))));
    }

    public static String json(Object value) {
        return printable(new String(InstalledJson.codec().write(value), UTF_8));
    }

    private static String escape(char unsafe) {
        return switch (unsafe) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> "\\u%04x".formatted((int) unsafe);
        };
    }
}
