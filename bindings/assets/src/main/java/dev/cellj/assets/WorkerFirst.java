package dev.cellj.assets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.spi.binding.Declaration;
import java.util.ArrayList;
import java.util.List;

/** The paths that {@code run_worker_first} gives to the Worker. */
record WorkerFirst(List<PathPattern> included, List<PathPattern> excluded) {
    static final WorkerFirst NEVER = new WorkerFirst(List.of(), List.of());

    private static final WorkerFirst ALWAYS = new WorkerFirst(List.of(PathPattern.glob("*")), List.of());
    private static final int PATTERN_LIMIT = 100;
    private static final int PATTERN_LIMIT_BYTES = 100;

    static WorkerFirst read(Declaration value) {
        return switch (value.value()) {
            case Boolean always -> always ? ALWAYS : NEVER;
            case List<?> _ -> readPatterns(value);
            case null, default -> throw value.mismatch("true, false or a list of patterns");
        };
    }

    private static WorkerFirst readPatterns(Declaration list) {
        List<Declaration> items = list.items();
        if (items.size() > PATTERN_LIMIT) {
            throw list.error("has %d patterns, over the limit of %d.".formatted(items.size(), PATTERN_LIMIT));
        }
        List<PathPattern> included = new ArrayList<>();
        List<PathPattern> excluded = new ArrayList<>();
        for (Declaration item : items) {
            String text = item.text();
            if (text.getBytes(UTF_8).length > PATTERN_LIMIT_BYTES) {
                throw item.error("is over the limit of " + PATTERN_LIMIT_BYTES + " bytes.");
            } else if (text.startsWith("/")) {
                included.add(PathPattern.glob(text));
            } else if (text.startsWith("!/")) {
                excluded.add(PathPattern.glob(text.substring(1)));
            } else {
                throw item.mismatch("a pattern that starts with / or !/");
            }
        }
        if (included.isEmpty() && !excluded.isEmpty()) {
            throw list.error("only excludes paths, so it matches none. Add \"/*\" to match all the others.");
        }
        return new WorkerFirst(List.copyOf(included), List.copyOf(excluded));
    }

    boolean takes(String path) {
        return anyMatches(included, path) && !anyMatches(excluded, path);
    }

    /** Whether it takes a file, which a pattern may name by its own path or by the address where it is served. */
    boolean guards(String file, String address) {
        return (anyMatches(included, file) || anyMatches(included, address))
                && !anyMatches(excluded, file)
                && !anyMatches(excluded, address);
    }

    private static boolean anyMatches(List<PathPattern> patterns, String path) {
        for (PathPattern pattern : patterns) {
            if (pattern.match(path).isPresent()) {
                return true;
            }
        }
        return false;
    }
}
