package dev.cellj.workflows;

import dev.cellj.api.workflow.StepKind;
import dev.cellj.spi.Utf8;
import java.util.HashMap;
import java.util.Map;

/** One line of a workflow's steps, which numbers them in the same way in every resume. */
final class Branch {
    private static final int MAX_NAME_CHARS = 256;

    private final String path;
    private final Map<Name, Use> uses = new HashMap<>();
    private int children;

    private record Name(String name, StepKind kind) {}

    private record Use(Thread thread, int count) {}

    Branch(String path) {
        this.path = path;
    }

    static String checkName(String name) {
        if (name.isEmpty() || name.length() > MAX_NAME_CHARS || Utf8.length(name) < 0) {
            throw new IllegalArgumentException(
                    "The name of a step or of an event's type must be text of 1 to " + MAX_NAME_CHARS + " characters.");
        }
        return name;
    }

    /** Threads that the workflow makes itself share its first branch, where their order is chance. So they must not share a name. */
    synchronized StepKey nextKey(String name, StepKind kind) {
        Use use = uses.merge(new Name(checkName(name), kind), new Use(Thread.currentThread(), 1), (before, now) -> {
            if (!before.thread.equals(now.thread)) {
                throw new IllegalStateException("Two threads have a step '" + name
                        + "', and a resume could mix up their results. Name them apart, or use steps.async.");
            }
            return new Use(now.thread, before.count + 1);
        });
        return new StepKey(path, name, kind, use.count);
    }

    synchronized Branch nextChild() {
        return new Branch(path + "/" + ++children);
    }
}
