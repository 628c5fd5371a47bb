package dev.cellj.api.web;

import dev.cellj.api.Headers;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the tags of conditional requests. Each comes without its quotes, and {@link #ANY} as it is. */
public final class EntityTags {
    public static final String ANY = "*";

    private static final Pattern TAG = Pattern.compile("(W/)?(?:\"([^\"]*+)\"|([^\\s,]++))");

    private EntityTags() {}

    /** The tags of {@code If-Match}. A weak one keeps its {@code W/}, and so matches nothing. */
    public static List<String> ifMatch(Headers request) {
        return tags(request, "If-Match").toList();
    }

    /** The tags of {@code If-None-Match}, for which a weak one is as good as a strong one. */
    public static List<String> ifNoneMatch(Headers request) {
        return tags(request, "If-None-Match")
                .map(tag -> tag.startsWith("W/") ? tag.substring(2) : tag)
                .toList();
    }

    /** Whether the tags stand for existing content with this tag. */
    public static boolean include(List<String> tags, String etag) {
        return tags.contains(ANY) || tags.contains(etag);
    }

    private static Stream<String> tags(Headers request, String header) {
        return request.all(header).stream()
                .flatMap(value -> TAG.matcher(value).results())
                .map(tag -> (tag.group(1) == null ? "" : "W/") + (tag.group(2) == null ? tag.group(3) : tag.group(2)));
    }
}
