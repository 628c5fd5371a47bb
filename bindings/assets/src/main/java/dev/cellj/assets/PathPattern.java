package dev.cellj.assets;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A pattern for paths in {@linkplain Urls normal form}. No wildcard is tried twice at one position, so a match costs at
 * most the pattern's length times the path's, where a regular expression could cost a power of it.
 */
final class PathPattern {
    static final Pattern PLACEHOLDER = Pattern.compile(":([A-Za-z]\\w*+)");

    private static final String SPLAT = "splat";
    private static final Pattern STAR = Pattern.compile("\\*");
    private static final Pattern STAR_OR_PLACEHOLDER = Pattern.compile(STAR + "|" + PLACEHOLDER);

    private final String prefix;
    private final List<Wildcard> wildcards = new ArrayList<>();

    private PathPattern(String text, Pattern wildcard) {
        String[] parts = wildcard.splitWithDelimiters(text, -1);
        prefix = Urls.normalize(parts[0]);
        for (int i = 1; i < parts.length; i += 2) {
            boolean star = parts[i].equals("*");
            wildcards.add(new Wildcard(star ? SPLAT : parts[i].substring(1), star, Urls.normalize(parts[i + 1])));
        }
    }

    /** With any number of {@code *}. */
    static PathPattern glob(String text) {
        return new PathPattern(text, STAR);
    }

    /** With one {@code *} and any placeholders, as a line of a rule file has it. */
    static PathPattern ofRule(String text, RuleLine line) {
        if (!text.startsWith("/")) {
            throw line.error("'" + text + "' must be a path that starts with /.");
        }
        if (text.contains("?") || text.contains("#")) {
            throw line.error("'" + text + "' has a query or a fragment, but a rule matches only the path.");
        }
        PathPattern pattern = new PathPattern(text, STAR_OR_PLACEHOLDER);
        if (pattern.names().size() < pattern.wildcards.size()) {
            throw line.error("'" + text + "' may have * and each placeholder only once.");
        }
        return pattern;
    }

    /** The one path that it matches, if it has no wildcard. */
    Optional<String> literal() {
        return wildcards.isEmpty() ? Optional.of(prefix) : Optional.empty();
    }

    Set<String> names() {
        return wildcards.stream().map(Wildcard::name).collect(Collectors.toSet());
    }

    /** What each wildcard stands for, by its name. Where there is a choice, the earlier one takes the least. */
    Optional<Map<String, String>> match(String path) {
        if (!path.startsWith(prefix)) {
            return Optional.empty();
        }
        Search search = new Search(path);
        return search.matches(0, prefix.length()) ? Optional.of(search.captured) : Optional.empty();
    }

    /** The text with each placeholder that was captured replaced by its value, as {@code escape} gives that. */
    static String fill(String text, Map<String, String> captured, UnaryOperator<String> escape) {
        return captured.isEmpty()
                ? text
                : PLACEHOLDER.matcher(text).replaceAll(placeholder -> {
                    String value = captured.get(placeholder.group(1));
                    return Matcher.quoteReplacement(value == null ? placeholder.group() : escape.apply(value));
                });
    }

    /** A star takes any text; a placeholder takes some, with no slash. The literal follows it. */
    private record Wildcard(String name, boolean star, String literal) {}

    private final class Search {
        private final String path;
        private final BitSet tried = new BitSet();
        private final Map<String, String> captured = new HashMap<>();

        Search(String path) {
            this.path = path;
        }

        boolean matches(int index, int start) {
            if (index == wildcards.size()) {
                return start == path.length();
            }
            Wildcard wildcard = wildcards.get(index);
            int end = wildcard.star ? start : extend(wildcard, start);
            // An end that was tried before has failed, and so have all after it.
            for (; end >= 0 && isFirstTry(index, end); end = extend(wildcard, end)) {
                if (path.startsWith(wildcard.literal, end) && matches(index + 1, end + wildcard.literal.length())) {
                    captured.put(wildcard.name, path.substring(start, end));
                    return true;
                }
            }
            return false;
        }

        /** The end after one more character or escape; -1 if the wildcard can take no more. */
        private int extend(Wildcard wildcard, int end) {
            if (end >= path.length() || (!wildcard.star && path.charAt(end) == '/')) {
                return -1;
            }
            return end + (path.charAt(end) == '%' ? 3 : 1);
        }

        private boolean isFirstTry(int index, int end) {
            int state = end * wildcards.size() + index;
            boolean first = !tried.get(state);
            tried.set(state);
            return first;
        }
    }
}
