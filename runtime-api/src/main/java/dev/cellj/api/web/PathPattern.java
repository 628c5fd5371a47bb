package dev.cellj.api.web;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.UrlEncoding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The path of a route or filter, which is matched against decoded segments. */
final class PathPattern {
    static final Comparator<PathPattern> MOST_SPECIFIC_FIRST = (a, b) -> Arrays.compare(a.kinds(), b.kinds());

    private final String text;

    /** Without the wildcard. */
    private final List<Segment> fixed;

    private final boolean wildcard;

    private PathPattern(String text, List<Segment> fixed, boolean wildcard) {
        this.text = text;
        this.fixed = fixed;
        this.wildcard = wildcard;
    }

    static PathPattern of(String text) {
        if (!text.startsWith("/") || text.contains("//")) {
            throw malformed(text, "must start with / and have no //");
        }
        List<Segment> fixed = new ArrayList<>();
        Set<String> names = new HashSet<>();
        boolean wildcard = text.endsWith("/*");
        List<String> parts = split(text);
        for (String part : wildcard ? parts.subList(0, parts.size() - 1) : parts) {
            if (part.matches("\\{[\\w-]+}")) {
                if (!names.add(part)) {
                    throw malformed(text, "has " + part + " twice");
                }
                fixed.add(new Segment(Kind.PARAMETER, part.substring(1, part.length() - 1)));
            } else if (part.matches(".*[{}*?%].*|:.+|\\.\\.?")) {
                throw malformed(text, "has '" + part + "'. A segment is unencoded text, a whole {name} or a last *");
            } else {
                fixed.add(new Segment(Kind.LITERAL, part));
            }
        }
        return new PathPattern(text, List.copyOf(fixed), wildcard);
    }

    /** The pattern of a path and all below it. */
    static PathPattern prefix(String text) {
        return of(text.replaceFirst("/\\*?$", "") + "/*");
    }

    /** A request's path as decoded segments, of which only the last can be empty. */
    static List<String> segments(String path) {
        if (!path.startsWith("/") || path.contains("//")) {
            throw badPath("must start with / and have no //");
        }
        List<String> segments = split(path).stream().map(UrlEncoding::decode).toList();
        if (segments.contains(".") || segments.contains("..")) {
            throw badPath("has a . or .. segment. Resolve it before sending");
        }
        return segments;
    }

    boolean matches(List<String> segments) {
        if (wildcard ? segments.size() < fixed.size() : segments.size() != fixed.size()) {
            return false;
        }
        for (int i = 0; i < fixed.size(); i++) {
            if (!fixed.get(i).matches(segments.get(i))) {
                return false;
            }
        }
        return true;
    }

    boolean matchesTheSameAs(PathPattern other) {
        return MOST_SPECIFIC_FIRST.compare(this, other) == 0 && literals().equals(other.literals());
    }

    int indexOf(String parameter) {
        int index = fixed.indexOf(new Segment(Kind.PARAMETER, parameter));
        if (index < 0) {
            throw malformed(text, "has no {" + parameter + "}");
        }
        return index;
    }

    String rest(List<String> segments) {
        if (!wildcard) {
            throw malformed(text, "does not end in *");
        }
        List<String> rest = segments.subList(fixed.size(), segments.size());
        if (rest.stream().anyMatch(segment -> segment.contains("/") || segment.contains("\\"))) {
            throw badPath("has a backslash or an encoded slash. Separate segments with a plain /");
        }
        return String.join("/", rest);
    }

    @Override
    public String toString() {
        return text;
    }

    private Kind[] kinds() {
        Kind[] kinds = new Kind[fixed.size() + (wildcard ? 1 : 0)];
        Arrays.setAll(kinds, i -> i < fixed.size() ? fixed.get(i).kind : Kind.WILDCARD);
        return kinds;
    }

    private List<Segment> literals() {
        return fixed.stream().filter(segment -> segment.kind == Kind.LITERAL).toList();
    }

    private static List<String> split(String path) {
        return Arrays.asList(path.substring(1).split("/", -1));
    }

    private static IllegalArgumentException malformed(String pattern, String fault) {
        return new IllegalArgumentException("The pattern '" + pattern + "' " + fault + ".");
    }

    private static CellJException badPath(String fault) {
        return new CellJException(ErrorCode.BAD_REQUEST, "The path " + fault + ".");
    }

    /** In order of precedence. */
    private enum Kind {
        LITERAL,
        PARAMETER,
        WILDCARD
    }

    private record Segment(Kind kind, String text) {
        boolean matches(String segment) {
            return kind == Kind.LITERAL ? text.equals(segment) : !segment.isEmpty();
        }
    }
}
