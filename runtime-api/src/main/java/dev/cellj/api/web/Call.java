package dev.cellj.api.web;

import dev.cellj.api.Request;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A request on its way through a {@link Router}, with its path's parameters and what filters have added. Immutable. */
public final class Call {
    private static final PathPattern EVERYTHING = PathPattern.prefix("/");

    private final Request request;
    private final List<String> segments;
    private final PathPattern pattern;
    private final Map<Class<?>, Object> values;

    Call(Request request, List<String> segments) {
        this(request, segments, EVERYTHING, Map.of());
    }

    private Call(Request request, List<String> segments, PathPattern pattern, Map<Class<?>, Object> values) {
        this.request = request;
        this.segments = segments;
        this.pattern = pattern;
        this.values = values;
    }

    public Request request() {
        return request;
    }

    /** The segment that matched {@code {name}}, decoded. It is never empty, and may hold a slash that came encoded. */
    public String param(String name) {
        return segments.get(pattern.indexOf(name));
    }

    /**
     * What matched {@code *}, decoded, with no leading slash. Throws {@link dev.cellj.api.ErrorCode#BAD_REQUEST} if it
     * has a backslash or an encoded slash, which would make it name a path that filters did not see.
     */
    public String rest() {
        return pattern.rest(segments);
    }

    /** This call with a value, such as the user, for later filters and the handler. */
    public <T> Call with(Class<T> type, T value) {
        Map<Class<?>, Object> more = new HashMap<>(values);
        more.put(type, Objects.requireNonNull(value, "value"));
        return new Call(request, segments, pattern, more);
    }

    /** The value that a filter added. Throws {@link IllegalStateException} if none did. */
    public <T> T get(Class<T> type) {
        return find(type)
                .orElseThrow(() -> new IllegalStateException("No filter added a %s to %s. Add one that covers %s."
                        .formatted(type.getSimpleName(), request, pattern)));
    }

    /** The value, if a filter added one. */
    public <T> Optional<T> find(Class<T> type) {
        return Optional.ofNullable(values.get(type)).map(type::cast);
    }

    List<String> segments() {
        return segments;
    }

    Call matchedBy(PathPattern matched) {
        return new Call(request, segments, matched, values);
    }
}
