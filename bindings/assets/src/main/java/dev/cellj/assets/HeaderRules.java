package dev.cellj.assets;

import dev.cellj.api.Headers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules of {@code _headers}, of which all that match apply, in order. */
final class HeaderRules {
    static final String FILE = "_headers";
    static final int LINE_LIMIT_BYTES = 2000;

    private static final int RULE_LIMIT = 100;
    private static final Set<String> FRAMING = Set.of("connection", "content-length", "transfer-encoding");

    private final List<Rule> rules = new ArrayList<>();

    HeaderRules(List<RuleLine> lines) {
        for (RuleLine line : lines) {
            if (line.text().startsWith("/") || line.text().matches("https?://.*")) {
                addRule(line);
            } else if (rules.isEmpty()) {
                throw line.error("a line with a path that starts with / must come before any header.");
            } else {
                rules.getLast().changes.add(change(line));
            }
        }
        for (Rule rule : rules) {
            if (rule.changes.isEmpty()) {
                throw rule.line.error("this path has no header under it.");
            }
        }
    }

    /** The first value that rules give a header replaces the file's own, and later ones are added to it. */
    Headers apply(String path, Headers own) {
        Headers headers = own;
        Set<String> given = new HashSet<>();
        for (Rule rule : rules) {
            Optional<Map<String, String>> captured = rule.pattern.match(path);
            if (captured.isEmpty()) {
                continue;
            }
            for (Change change : rule.changes) {
                if (change.value == null || given.add(change.name.toLowerCase(Locale.ROOT))) {
                    headers = headers.without(change.name);
                }
                if (change.value != null) {
                    headers = add(headers, change.name, PathPattern.fill(change.value, captured.get(), value -> value));
                }
            }
        }
        return headers;
    }

    private static Headers add(Headers headers, String name, String value) {
        return name.equalsIgnoreCase("Set-Cookie")
                ? headers.plus(name, value)
                : headers.with(
                        name,
                        headers.get(name).map(earlier -> earlier + ", " + value).orElse(value));
    }

    private void addRule(RuleLine line) {
        if (rules.size() == RULE_LIMIT) {
            throw line.error("this is past the limit of " + RULE_LIMIT + " rules.");
        }
        List<String> words = line.words();
        if (words.size() > 1) {
            throw line.error("a path stands alone on its line. Put headers under it, and write a space as %20.");
        }
        rules.add(new Rule(line, PathPattern.ofRule(words.getFirst(), line), new ArrayList<>()));
    }

    private static Change change(RuleLine line) {
        String text = line.text();
        int colon = text.indexOf(':');
        Change change;
        if (text.startsWith("!")) {
            change = new Change(text.substring(1).strip(), null);
        } else if (colon >= 0) {
            change = new Change(
                    text.substring(0, colon).strip(), text.substring(colon + 1).strip());
        } else {
            throw line.error("this must be a path that starts with /, 'Name: value' or '! Name'.");
        }
        if (FRAMING.contains(change.name.toLowerCase(Locale.ROOT))) {
            throw line.error(change.name + " is the server's to set. Remove this line.");
        }
        try {
            var _ = Headers.of(change.name, Objects.requireNonNullElse(change.value, ""));
        } catch (IllegalArgumentException e) {
            throw line.error(String.valueOf(e.getMessage()));
        }
        return change;
    }

    private record Rule(RuleLine line, PathPattern pattern, List<Change> changes) {}

    /** With no value, it removes the header. */
    private record Change(String name, @Nullable String value) {}
}
