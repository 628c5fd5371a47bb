package dev.cellj.isolates;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** The class files of a Worker by binary name, and which is the main one. */
record Classes(String mainClass, Map<String, byte[]> files) {
    private static final int SIZE_LIMIT_BYTES = 16 << 20;
    private static final int ENTRY_LIMIT = 10_000;
    private static final String CLASS_SUFFIX = ".class";
    private static final Set<String> MANIFESTS = Set.of("wrangler.jsonc", "wrangler.json");
    private static final JsonFactory JSONC = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    /** Unpacks in memory. Of the manifest only {@code main} is used. */
    static Classes ofJar(byte[] jar) {
        Map<String, byte[]> classes = new HashMap<>();
        byte[] manifest = new byte[0];
        int entries = 0;
        int room = SIZE_LIMIT_BYTES;
        try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(jar))) {
            for (ZipEntry entry; (entry = in.getNextEntry()) != null; ) {
                byte[] content = in.readNBytes(room + 1);
                room -= content.length;
                if (room < 0 || ++entries > ENTRY_LIMIT) {
                    throw new CellJException(
                            ErrorCode.LIMIT_EXCEEDED,
                            "A JAR to load may have %d entries, and unpack to %d bytes."
                                    .formatted(ENTRY_LIMIT, SIZE_LIMIT_BYTES));
                }
                String name = entry.getName();
                if (MANIFESTS.contains(name)) {
                    manifest = content;
                } else if (name.endsWith(CLASS_SUFFIX) && !name.contains("-")) {
                    // The hyphen rules out META-INF, module-info and package-info.
                    classes.put(
                            name.substring(0, name.length() - CLASS_SUFFIX.length())
                                    .replace('/', '.'),
                            content);
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new CellJException(ErrorCode.BAD_DEPLOYMENT, "The JAR to load is damaged: " + e.getMessage(), e);
        }
        return new Classes(mainClassIn(manifest), classes);
    }

    private static String mainClassIn(byte[] manifest) {
        try (JsonParser in = JSONC.createParser(ObjectReadContext.empty(), manifest)) {
            in.nextToken();
            for (String key; (key = in.nextName()) != null; in.skipChildren()) {
                if (in.nextToken() == JsonToken.VALUE_STRING && key.equals("main")) {
                    return in.getString();
                }
            }
        } catch (JacksonException e) {
            throw new CellJException(
                    ErrorCode.BAD_MANIFEST,
                    "The manifest of the JAR to load is malformed: " + e.getOriginalMessage(),
                    e);
        }
        throw new CellJException(
                ErrorCode.BAD_MANIFEST,
                "A JAR to load needs a wrangler.jsonc at its root that names its \"main\" class.");
    }
}
