package dev.cellj.benchmarks.storage;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Task;
import java.util.Optional;
import java.util.stream.IntStream;

/** A range of numbered keys in a store. */
record Keys(Store store, int from, int to) {
    private static final int TASKS = 256;
    /** Added to every number, so that all have as many digits and sort in order. */
    private static final int FIRST_NUMBER = 10_000_000;

    static Keys of(Request request, Env env) {
        return new Keys(
                Store.named(request.query("store").orElseThrow(), env),
                Integer.parseInt(request.query("from").orElseThrow()),
                Integer.parseInt(request.query("to").orElseThrow()));
    }

    Response fill(ExecutionContext ctx) {
        IntStream.range(from, from + TASKS)
                .mapToObj(first -> ctx.async(() -> {
                    for (int number = first; number < to; number += TASKS) {
                        store.put(name(number));
                    }
                }))
                .toList()
                .forEach(Task::join);
        return Response.status(200);
    }

    /** Answers with the nanoseconds that the page took, and the next cursor. Throws unless it has just these keys. */
    Response timePage(Optional<String> cursor) {
        long start = System.nanoTime();
        Store.Page page = store.list(cursor);
        long nanos = System.nanoTime() - start;
        if (!page.names().equals(IntStream.range(from, to).mapToObj(Keys::name).toList())) {
            throw new IllegalStateException("The page does not have the keys from " + from + " to " + to + ".");
        }
        return Response.text(nanos + " " + page.cursor().orElse(""));
    }

    private static String name(int number) {
        return "items/" + (FIRST_NUMBER + number);
    }
}
