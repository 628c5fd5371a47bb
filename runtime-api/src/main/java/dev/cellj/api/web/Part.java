package dev.cellj.api.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.UrlEncoding;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;

/** One field or file of a {@link Multipart} request. Its content can be read until the next part is asked for. */
public final class Part {
    /** The most that {@link #text} holds in memory. */
    public static final int MAX_TEXT_BYTES = 1 << 20;

    private final String name;
    private final Optional<String> fileName;
    private final String contentType;
    private final InputStream content;

    Part(int number, Map<String, String> headers, InputStream content) {
        HeaderValue disposition = HeaderValue.parse(
                "The Content-Disposition of part " + number, headers.getOrDefault("content-disposition", ""));
        name = disposition
                .parameter("name")
                .filter(_ -> disposition.type().equals("form-data"))
                .map(Part::withQuotes)
                .orElseThrow(() -> Multipart.malformed(
                        "Part " + number + " needs the header Content-Disposition: form-data; name=\"...\"."));
        fileName = disposition
                .parameter("filename*")
                .map(extended -> UrlEncoding.decode(extended.replaceFirst("^[^']*'[^']*'", "")))
                .or(() -> disposition.parameter("filename").map(Part::withQuotes))
                .map(Part::withoutPath);
        contentType = headers.getOrDefault("content-type", "text/plain");
        String encoding = headers.getOrDefault("content-transfer-encoding", "binary");
        if (!encoding.matches("(?i)binary|[78]bit")) {
            throw Multipart.malformed("Part %d has Content-Transfer-Encoding %.60s. Send its bytes as they are."
                    .formatted(number, encoding));
        }
        this.content = content;
    }

    /** The name of the form's control. */
    public String name() {
        return name;
    }

    /**
     * Present for a file: its name with no path and no control characters. That is "" if nothing is left, or the user
     * chose no file.
     */
    public Optional<String> fileName() {
        return fileName;
    }

    /** As the client claims it; by default {@code text/plain}. */
    public String contentType() {
        return contentType;
    }

    /** The content as it arrives. It needs no closing. */
    public InputStream stream() {
        return content;
    }

    /** The content as UTF-8 text, up to {@link #MAX_TEXT_BYTES}. */
    public String text() {
        try {
            byte[] bytes = content.readNBytes(MAX_TEXT_BYTES + 1);
            if (bytes.length > MAX_TEXT_BYTES) {
                throw Multipart.tooLarge("Field %.60s is over %d bytes.".formatted(name, MAX_TEXT_BYTES));
            }
            return new String(bytes, UTF_8);
        } catch (IOException e) {
            throw Multipart.unreadable(e);
        }
    }

    /** Browsers send a quote as %22, but leave a percent sign alone. */
    private static String withQuotes(String text) {
        return text.replace("%22", "\"");
    }

    private static String withoutPath(String path) {
        String last = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
                .replaceAll("\\p{Cc}", "")
                .replaceFirst("^(?:[A-Za-z]:)++", "");
        return last.equals(".") || last.equals("..") ? "" : last;
    }
}
