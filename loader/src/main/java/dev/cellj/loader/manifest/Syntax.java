package dev.cellj.loader.manifest;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonPointer;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.dataformat.toml.TomlFactory;

/** The languages of manifests. */
enum Syntax {
    JSON {
        @Override
        JsonParser parser(String text) {
            return JsonFactory.builder()
                    .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .streamReadConstraints(LIMITS)
                    .build()
                    .createParser(ObjectReadContext.empty(), text);
        }

        @Override
        int lineOf(String text, JsonPointer pointer) {
            return find(text, pointer).orElse(1);
        }
    },
    TOML {
        @Override
        JsonParser parser(String text) {
            return TomlFactory.builder()
                    .streamReadConstraints(LIMITS)
                    .build()
                    .createParser(ObjectReadContext.empty(), text);
        }

        // This parser keeps no positions, so bisect for the longest start of the file that lacks the value.
        @Override
        int lineOf(String text, JsonPointer pointer) {
            List<String> lines = Arrays.asList(text.split("\n", -1));
            int lacking = 0;
            for (int low = 0, high = lines.size(); high - low > 1; ) {
                int middle = (low + high) >>> 1;
                int whole = middle;
                while (whole > Math.max(low, middle - VALUE_LINES_LIMIT) && !parses(lines.subList(0, whole))) {
                    whole--;
                }
                if (!parses(lines.subList(0, whole))) {
                    low = middle;
                } else if (find(String.join("\n", lines.subList(0, whole)), pointer)
                        .isEmpty()) {
                    lacking = whole;
                    low = middle;
                } else {
                    high = whole;
                }
            }
            return lacking + 1;
        }

        // This parser has read on to the next token by the time that it fails.
        @Override
        int lineOf(String text, JacksonException error) {
            List<String> lines = Arrays.asList(text.split("\n", -1));
            Optional<String> problem = problem(lines);
            int line = Math.min(super.lineOf(text, error), lines.size());
            int earliest = Math.max(1, line - VALUE_LINES_LIMIT);
            while (line > earliest && problem(lines.subList(0, line - 1)).equals(problem)) {
                line--;
            }
            return line;
        }

        private boolean parses(List<String> lines) {
            return problem(lines).isEmpty();
        }

        private Optional<String> problem(List<String> lines) {
            try (JsonParser _ = parser(String.join("\n", lines))) {
                return Optional.empty();
            } catch (JacksonException e) {
                return Optional.of(String.valueOf(e.getOriginalMessage()));
            }
        }
    };

    static final int DEPTH_LIMIT = 64;

    /** How far to look for the start of a value that spans lines. Next to a longer one, the line is approximate. */
    private static final int VALUE_LINES_LIMIT = 50;

    private static final StreamReadConstraints LIMITS =
            StreamReadConstraints.builder().maxNestingDepth(DEPTH_LIMIT).build();

    abstract JsonParser parser(String text);

    /** The line, from 1, where a value of a well-formed text starts. */
    abstract int lineOf(String text, JsonPointer pointer);

    /** The line, from 1, of a syntax error. */
    int lineOf(String text, JacksonException error) {
        return error.getLocation() == null ? 1 : Math.max(1, error.getLocation().getLineNr());
    }

    /** The line that the parser reports for the value; empty if there is no such value. */
    OptionalInt find(String text, JsonPointer pointer) {
        try (JsonParser parser = parser(text)) {
            while (parser.nextToken() != null) {
                if (parser.streamReadContext().pathAsPointer().equals(pointer)) {
                    return OptionalInt.of(parser.currentTokenLocation().getLineNr());
                }
            }
            return OptionalInt.empty();
        }
    }
}
