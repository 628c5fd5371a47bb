package ledger;

import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Row;
import dev.cellj.api.Sql;
import dev.cellj.api.Storage;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Spreads each turn over several rows, two tables and a key, so that an audit finds one that is half applied. */
public final class LedgerCell implements Cell {
    private static final int PARTS = 3;
    private static final int KEPT_PAYLOADS = 8;

    private final Storage storage;
    private final Sql sql;

    public LedgerCell(CellContext ctx) {
        storage = ctx.storage();
        sql = storage.sql();
        sql.exec("CREATE TABLE IF NOT EXISTS parts (part, turn, token, PRIMARY KEY (part, turn))");
        sql.exec("CREATE TABLE IF NOT EXISTS payloads (turn INTEGER PRIMARY KEY, size, bytes)");
    }

    @Override
    public Response fetch(Request request) {
        return Response.text(
                request.path().equals("/audit")
                        ? audit()
                        : record(
                                request.query("token").orElseThrow(),
                                Integer.parseInt(request.query("size").orElseThrow())));
    }

    /** Returns the turn's number, from 1. */
    private String record(String token, int size) {
        long turn = turns() + 1;
        for (int part = 0; part < PARTS; part++) {
            sql.exec("INSERT INTO parts VALUES (?, ?, ?)", part, turn, token);
        }
        sql.exec("INSERT INTO payloads VALUES (?, ?, ?)", turn, size, payload(turn, size));
        sql.exec("DELETE FROM payloads WHERE turn <= ?", turn - KEPT_PAYLOADS);
        storage.put("turns", turn);
        return Long.toString(turn);
    }

    /** Returns every turn's token, a line each, or throws if the places that a turn writes to disagree. */
    private String audit() {
        long turns = turns();
        List<String> tokens = tokens(0);
        require(tokens.size() == turns, "the key counts " + turns + " turns, and the rows " + tokens.size());
        require(IntStream.range(1, PARTS).allMatch(part -> tokens(part).equals(tokens)), "a turn lacks a part");

        List<Row> payloads = sql.exec("SELECT * FROM payloads ORDER BY turn").toList();
        List<Long> kept = LongStream.rangeClosed(Math.max(1, turns - KEPT_PAYLOADS + 1), turns)
                .boxed()
                .toList();
        require(payloads.stream().map(row -> row.getLong("turn")).toList().equals(kept), "the wrong payloads are kept");
        for (Row row : payloads) {
            byte[] written = payload(row.getLong("turn"), row.getInt("size"));
            require(Arrays.equals(row.getBytes("bytes"), written), "a payload has changed");
        }
        return String.join("\n", tokens);
    }

    private long turns() {
        return storage.get("turns", Long.class).orElse(0L);
    }

    private List<String> tokens(int part) {
        return sql.exec("SELECT token FROM parts WHERE part = ? ORDER BY turn", part).stream()
                .map(row -> row.getString(0))
                .toList();
    }

    private static byte[] payload(long turn, int size) {
        byte[] bytes = new byte[size];
        new Random(turn).nextBytes(bytes);
        return bytes;
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException("Half applied: " + otherwise);
        }
    }
}
