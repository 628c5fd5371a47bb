package dev.cellj.assets;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One line of {@code _redirects}. Its target is kept in parts, so that what a request fills in stays within one of them
 * and can never choose the host.
 *
 * @param origin the target's scheme and host; empty for this site
 * @param tail the target's query and fragment
 */
record RedirectRule(int lineNumber, PathPattern from, String origin, String path, String tail, int status) {
    private static final int IN_PLACE = 200;
    private static final List<String> STATUSES = List.of("200", "301", "302", "303", "307", "308");
    private static final Pattern TARGET =
            Pattern.compile("(?<origin>(?i:https?)://[^/?#]++|(?=/(?!/)))(?<path>[^?#]*+)(?<tail>.*+)");
    private static final Pattern LEADING_SLASHES = Pattern.compile("^/++");

    /** Where a rule leads a request. */
    sealed interface Target {}

    record Elsewhere(int status, String location) implements Target {}

    /** The file at that path answers, and the client's URL stays. */
    record InPlace(String path) implements Target {}

    static RedirectRule parse(RuleLine line) {
        List<String> words = line.words();
        if (words.size() < 2 || words.size() > 3) {
            throw line.error("a rule is 'from to' or 'from to status'. Write a space in a path as %20.");
        }
        PathPattern from = PathPattern.ofRule(words.get(0), line);
        String status = words.size() == 3 ? words.get(2) : "302";
        if (!STATUSES.contains(status)) {
            throw line.error("the status is '" + status + "', but must be one of " + String.join(", ", STATUSES) + ".");
        }
        Matcher to = TARGET.matcher(Urls.escapeUnsafe(words.get(1)));
        if (!to.matches()) {
            throw line.error("'" + words.get(1) + "' must be a path that starts with one /, or an http or https URL.");
        }
        RedirectRule rule = new RedirectRule(
                line.number(), from, to.group("origin"), to.group("path"), to.group("tail"), Integer.parseInt(status));
        rule.checkTarget(line);
        return rule;
    }

    Optional<Target> apply(String requested) {
        return from.match(requested).map(this::target);
    }

    private Target target(Map<String, String> captured) {
        // A client reads two leading slashes as the start of a host.
        String filled = LEADING_SLASHES
                .matcher(PathPattern.fill(path, captured, value -> value))
                .replaceFirst("/");
        return status == IN_PLACE
                ? new InPlace(Urls.normalize(filled))
                : new Elsewhere(status, origin + filled + PathPattern.fill(tail, captured, RedirectRule::asField));
    }

    private void checkTarget(RuleLine line) {
        if (status == IN_PLACE && !origin.isEmpty()) {
            throw line.error("status 200 serves a file of this site, so its target must be a path.");
        }
        Set<String> names = from.names();
        if (PathPattern.PLACEHOLDER.matcher(origin).results().anyMatch(found -> names.contains(found.group(1)))) {
            throw line.error("the host in '" + origin + "' has a placeholder. Put a / before it.");
        }
        // Elsewhere in a segment a colon is likely to be meant as it is.
        Matcher placeholder = PathPattern.PLACEHOLDER.matcher(path);
        while (placeholder.find()) {
            if (path.startsWith("/", placeholder.start() - 1) && !names.contains(placeholder.group(1))) {
                throw line.error("the target has " + placeholder.group() + ", which the pattern does not fill.");
            }
        }
    }

    /** Escapes what means itself in a path, but not in a query. */
    private static String asField(String value) {
        return value.replace("&", "%26").replace("=", "%3D").replace("+", "%2B");
    }
}
