package dev.cellj.cron;

import dev.cellj.api.ListOptions;
import dev.cellj.api.Storage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a {@link CronCell} stores: each expression's next attempt. Used only in turns. */
record Agenda(Storage storage) {
    private static final String PREFIX = "cron/";

    record Entry(Expression expression, Attempt attempt) {}

    /**
     * Makes these the expressions, and gives the entry that is due first. One that stays keeps its attempt, and a new one
     * starts from now. Writes only what changes.
     */
    Optional<Entry> follow(List<Expression> expressions, Instant now) {
        Map<String, Attempt> stored =
                new HashMap<>(storage.list(ListOptions.all().prefix(PREFIX), Attempt.class));
        List<Entry> entries = new ArrayList<>();
        for (Expression expression : expressions) {
            Attempt attempt = stored.remove(keyOf(expression));
            if (attempt == null) {
                attempt = Attempt.firstAfter(now, expression);
                put(expression, attempt);
            }
            entries.add(new Entry(expression, attempt));
        }
        stored.keySet().forEach(storage::delete);
        return entries.stream().min(Comparator.comparing(entry -> entry.attempt.due()));
    }

    void put(Expression expression, Attempt attempt) {
        storage.put(keyOf(expression), attempt);
    }

    static String keyOf(Expression expression) {
        return PREFIX + expression.text();
    }
}
