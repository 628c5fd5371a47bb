package dev.cellj.loader.source;

import dev.cellj.api.ErrorCode;
import dev.cellj.spi.Utf8Text;
import java.net.URI;
import java.net.URISyntaxException;
import javax.tools.SimpleJavaFileObject;

/** A source file in memory, named by its path in the project. */
final class SourceFile extends SimpleJavaFileObject {
    private final String path;
    private final String text;

    SourceFile(String path, byte[] content) {
        super(uri(path), Kind.SOURCE);
        this.path = path;
        this.text = Utf8Text.decode(path, content, ErrorCode.COMPILE_FAILED);
    }

    @Override
    public String getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }

    /** The place, the message, the line and a caret. A tab counts as one column, as in editors. */
    String describe(int position, String message) {
        String before = text.substring(0, Math.min(position, text.length()));
        int lineStart = before.lastIndexOf('\n') + 1;
        String indent = before.substring(lineStart).replaceAll("[^\t]", " ");
        String line = text.substring(lineStart).lines().findFirst().orElse("");
        return "%s:%d:%d: %s\n%s\n%s^"
                .formatted(path, Utf8Text.lastLine(before), indent.length() + 1, message, line, indent);
    }

    private static URI uri(String path) {
        try {
            return new URI("memory", null, "/" + path, null);
        } catch (URISyntaxException e) {
            throw new AssertionError("URI quotes any path", e);
        }
    }
}
