package dev.cellj.assets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.Utf8Text;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A line of {@code _redirects} or {@code _headers} that is neither blank nor a comment, less the space around it. */
record RuleLine(String file, int number, String text) {
    static List<RuleLine> allOf(String file, byte[] content, int lineLimitBytes) {
        List<RuleLine> lines = new ArrayList<>();
        int number = 0;
        for (String text :
                Utf8Text.decode(file, content, ErrorCode.BAD_DEPLOYMENT).lines().toList()) {
            RuleLine line = new RuleLine(file, ++number, text.strip());
            if (line.text.isEmpty() || line.text.startsWith("#")) {
                continue;
            }
            if (line.text.getBytes(UTF_8).length > lineLimitBytes) {
                throw line.error("the line is over the limit of " + lineLimitBytes + " bytes.");
            }
            lines.add(line);
        }
        return lines;
    }

    /** Up to a comment. */
    List<String> words() {
        return Stream.of(text.split("\\h+"))
                .takeWhile(word -> !word.startsWith("#"))
                .toList();
    }

    CellJException error(String cause) {
        return new CellJException(ErrorCode.BAD_DEPLOYMENT, file + ":" + number + ": " + cause);
    }
}
