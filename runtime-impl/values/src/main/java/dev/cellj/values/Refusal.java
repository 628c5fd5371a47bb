package dev.cellj.values;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A failure inside a value. It gathers its path as it unwinds, so that success pays nothing for one. */
final class Refusal extends RuntimeException {
    private static final int QUOTE_LIMIT_CHARS = 60;
    private static final int PATH_LIMIT_STEPS = 16;

    private final ErrorCode code;
    private final String problem;
    private final Deque<Step> steps = new ArrayDeque<>();

    /** The problem continues the words "The value at PATH". */
    Refusal(ErrorCode code, String problem, @Nullable Throwable cause) {
        super(problem, cause, false, false);
        this.code = code;
        this.problem = problem;
    }

    static Refusal unstorable(String problem) {
        return new Refusal(ErrorCode.UNSTORABLE_VALUE, problem, null);
    }

    static Refusal overLimit(String problem) {
        return new Refusal(ErrorCode.LIMIT_EXCEEDED, problem, null);
    }

    static Refusal mismatch(String problem) {
        return new Refusal(ErrorCode.VALUE_MISMATCH, problem, null);
    }

    static Refusal mismatch(@Nullable Object found, Object wanted) {
        return mismatch("is " + Tree.describe(found) + ", but " + wanted + " is wanted");
    }

    static String shorten(String text) {
        return text.length() <= QUOTE_LIMIT_CHARS
                ? text
                : text.substring(0, text.offsetByCodePoints(QUOTE_LIMIT_CHARS, -1)) + "...";
    }

    /** Notes that the failure lies under a name or an index of the container. */
    Refusal under(Object container, Object nameOrIndex) {
        steps.addFirst(new Step(container, nameOrIndex));
        return this;
    }

    /** The names and indexes that lead from the whole value to the failure. */
    List<Object> path() {
        return steps.stream().map(Step::nameOrIndex).toList();
    }

    /** The failure as a sentence without its subject's article, such as "value at $.a is null". */
    String describe() {
        List<Object> path = path();
        if (code == ErrorCode.LIMIT_EXCEEDED) {
            // A cycle always ends at a limit, so it is looked for only then.
            Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
            for (Step step : steps) {
                if (!seen.add(step.container())) {
                    return at(path.subList(0, seen.size())) + " is a "
                            + step.container().getClass().getTypeName() + " that contains itself. Break the cycle.";
                }
            }
        }
        return at(path) + " " + problem + ".";
    }

    CellJException toException() {
        return new CellJException(code, "The " + describe(), getCause());
    }

    private static String at(List<Object> path) {
        StringBuilder text = new StringBuilder(path.isEmpty() ? "value" : "value at $");
        path.stream()
                .limit(PATH_LIMIT_STEPS)
                .forEach(step -> text.append(step instanceof String name ? "." + shorten(name) : "[" + step + "]"));
        return path.size() > PATH_LIMIT_STEPS ? text + "..." : text.toString();
    }

    private record Step(Object container, Object nameOrIndex) {}
}
