package com.example.agent;

import dev.cellj.api.CellJException;
import dev.cellj.api.loader.LoadedWorker;
import dev.cellj.api.loader.WorkerCode;
import dev.cellj.api.loader.WorkerLoader;
import java.util.Optional;
import java.util.regex.Pattern;

/** Runs the Java in a model's reply: in a process of its own, with one tool and no network. */
record CodeRunner(WorkerLoader loader, History tool) {
    static final String INSTRUCTIONS = """
            To compute something, reply with one block of Java like this, and you will be sent its result:
            ```java
            public record Main(dev.cellj.api.Env env) implements java.util.function.Supplier<String> {
                interface History { java.util.List<String> search(String text); }

                public String get() {
                    return "The user spoke of tea in: " + env.get("HISTORY", History.class).search("tea");
                }
            }
            ```
            It has no files, network, threads or reflection. Once you know the answer, give it with no such block.
            """;

    private static final Pattern BLOCK = Pattern.compile("```java\\R(.*?)```", Pattern.DOTALL);
    private static final int MAX_REPORT_LENGTH = 8_000;

    /** Methods are matched by name, so the model's class need not know this interface. */
    interface Script {
        String get();
    }

    /** What to tell the model, if its reply has code. */
    Optional<String> run(String reply) {
        return BLOCK.matcher(reply)
                .results()
                .findFirst()
                .map(block -> report(block.group(1)))
                .map(report -> report.substring(0, Math.min(report.length(), MAX_REPORT_LENGTH)));
    }

    private String report(String source) {
        try (LoadedWorker worker =
                loader.load(WorkerCode.ofSource("Main", source).withEnv("HISTORY", tool))) {
            return "Result: " + worker.entrypoint(Script.class).get();
        } catch (CellJException e) {
            // Compile errors, refused calls, limits and the code's own exceptions: each says what to change.
            return e.code() + ": " + e.getLocalizedMessage();
        }
    }
}
