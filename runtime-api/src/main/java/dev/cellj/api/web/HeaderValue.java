package dev.cellj.api.web;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Request;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A header of the form {@code type; name=value; name="value"}, with its type and names in lower case. */
record HeaderValue(String type, Map<String, String> parameters) {
    /** Every repetition is possessive, so matching takes linear time and no stack. */
    private static final Pattern PARAMETER = Pattern.compile(
            "\\G;\\s*+(?:([^=;\\s]++)\\s*+=\\s*+(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"\\s*+|([^;\"]*+)))?", Pattern.DOTALL);

    /** Browsers do not escape a backslash, so one before any other character is itself. */
    private static final Pattern ESCAPE = Pattern.compile("\\\\([\"\\\\])");

    static HeaderValue contentType(Request request) {
        return parse("Content-Type", request.headers().get("Content-Type").orElse(""));
    }

    static HeaderValue parse(String header, String text) {
        String type = text.split(";", 2)[0];
        Map<String, String> parameters = new HashMap<>();
        int at = type.length();
        for (Matcher found = PARAMETER.matcher(text).region(at, text.length()); found.find(); at = found.end()) {
            if (found.group(1) != null) {
                String name = found.group(1).toLowerCase(Locale.ROOT);
                String value = found.group(2) == null
                        ? found.group(3).strip()
                        : ESCAPE.matcher(found.group(2)).replaceAll("$1");
                if (parameters.put(name, value) != null) {
                    throw new CellJException(ErrorCode.BAD_REQUEST, "%s has %.60s twice.".formatted(header, name));
                }
            }
        }
        if (at < text.length()) {
            throw new CellJException(
                    ErrorCode.BAD_REQUEST,
                    "%s is malformed at '%.60s'. Write ; name=\"value\".".formatted(header, text.substring(at)));
        }
        return new HeaderValue(type.strip().toLowerCase(Locale.ROOT), parameters);
    }

    Optional<String> parameter(String name) {
        return Optional.ofNullable(parameters.get(name));
    }
}
