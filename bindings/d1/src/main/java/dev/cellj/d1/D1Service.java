package dev.cellj.d1;

import dev.cellj.api.Fetcher;
import dev.cellj.api.UrlEncoding;
import java.util.List;

/**
 * What {@code cellj d1} asks of a node. A GET of {@link #url} gives the database's dump. A POST runs its body as the file
 * that the parameter {@code file} names, and answers with {@link Totals} in JSON.
 */
interface D1Service extends Fetcher {
    /** The largest file that goes in a call, and has its rows shown. */
    int SMALL_FILE_BYTES = 16 << 20;

    static String url(String database) {
        return "/?database=" + UrlEncoding.encode(database);
    }

    boolean exists(String database);

    Report executeText(String database, String sql);

    Report executeFile(String database, File file);

    /** The names of the migrations that the database has had. */
    List<String> applied(Declared database);

    /** Runs the file and records it, as one transaction. False if the database has had it. */
    boolean migrate(Declared database, File file);

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record File(String name, byte[] content) {}

    /**
     * What a script did.
     *
     * @param results of those statements that have columns
     */
    record Report(Totals totals, List<Database.Outcome> results) {}
}
