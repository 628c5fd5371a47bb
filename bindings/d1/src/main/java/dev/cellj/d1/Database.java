package dev.cellj.d1;

import dev.cellj.api.Fetcher;
import dev.cellj.api.d1.D1Meta;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a database's cell does. Through {@link #fetch} it holds a {@link Conversation}, or gives a {@link Dump}. */
interface Database extends Fetcher {
    String CONVERSATION = "/conversation";
    String DUMP = "/dump";

    Outcome query(Query query);

    /** As one transaction. */
    List<Outcome> batch(List<Query> queries);

    /**
     * One statement.
     *
     * @param place leads its errors, such as {@code schema.sql:12}; or empty
     */
    record Query(String sql, List<@Nullable Object> arguments, boolean firstRowOnly, String place) {}

    /** A statement's result. {@link D1Meta} explains the rest. */
    record Outcome(
            List<String> columns,
            List<List<@Nullable Object>> rows,
            long nanos,
            long rowsRead,
            long rowsWritten,
            long changes,
            long lastRowId,
            boolean changedDb,
            long sizeAfter) {
        D1Meta meta() {
            return new D1Meta(Duration.ofNanos(nanos), rowsRead, rowsWritten, changes, lastRowId, changedDb, sizeAfter);
        }
    }
}
