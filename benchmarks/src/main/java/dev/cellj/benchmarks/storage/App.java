package dev.cellj.benchmarks.storage;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;
import dev.cellj.api.d1.D1Database;
import dev.cellj.api.d1.D1Statement;
import dev.cellj.api.kv.KvNamespace;
import dev.cellj.api.kv.KvOptions;
import dev.cellj.api.r2.R2Bucket;
import java.util.stream.IntStream;

/** Serves the same routes as its twin in {@code miniflare/worker.js}, and those of {@link Keys}. */
public final class App implements Worker {
    private static final int BATCH_ROWS = 10;
    private static final String SELECT = "SELECT id, name, cents FROM products WHERE id = ?";
    private static final String INSERT = "INSERT INTO sales (customer, line) VALUES (?, ?)";
    private static final String SCHEMA = """
            CREATE TABLE IF NOT EXISTS sales (id INTEGER PRIMARY KEY, customer TEXT NOT NULL, line INTEGER NOT NULL);
            CREATE TABLE IF NOT EXISTS products (id INTEGER PRIMARY KEY, name TEXT NOT NULL, cents INTEGER NOT NULL);
            WITH RECURSIVE n(id) AS (SELECT 0 UNION ALL SELECT id + 1 FROM n WHERE id < 999)
              INSERT OR IGNORE INTO products SELECT id, 'product ' || id, 3 * id FROM n;
            """;

    @Override
    public Response fetch(Request request, Env env, ExecutionContext ctx) {
        String key = request.query("key").orElse("");
        return switch (request.method() + " " + request.path()) {
            case "GET /kv" ->
                Response.of(kv(env).getWithMetadata(key).orElseThrow().value());
            case "PUT /kv" -> {
                kv(env).put(key, request.body(), KvOptions.none());
                yield done();
            }
            case "GET /r2" -> Response.of(r2(env).get(key).orElseThrow().body());
            case "PUT /r2" -> {
                r2(env).put(key, request.body());
                yield done();
            }
            case "GET /d1-read" ->
                Response.json(d1(env).prepare(SELECT)
                        .bind(Long.parseLong(key))
                        .first(Product.class)
                        .orElseThrow());
            case "GET /d1-insert" -> {
                d1(env).prepare(INSERT).bind(key, 0).run();
                yield done();
            }
            case "GET /d1-batch" -> {
                D1Statement insert = d1(env).prepare(INSERT);
                d1(env).batch(IntStream.range(0, BATCH_ROWS)
                        .mapToObj(line -> insert.bind(key, line))
                        .toList());
                yield done();
            }
            case "GET /d1-prepare" -> {
                d1(env).exec(SCHEMA);
                yield Response.json(d1(env).prepare("SELECT count(*) AS n FROM sales")
                        .first("n", Long.class)
                        .orElseThrow());
            }
            case "GET /fill" -> Keys.of(request, env).fill(ctx);
            case "GET /page" ->
                Keys.of(request, env).timePage(request.query("cursor").filter(cursor -> !cursor.isEmpty()));
            default -> Response.status(404);
        };
    }

    private static Response done() {
        return Response.text("done");
    }

    private static KvNamespace kv(Env env) {
        return env.get("KV", KvNamespace.class);
    }

    private static D1Database d1(Env env) {
        return env.get("D1", D1Database.class);
    }

    private static R2Bucket r2(Env env) {
        return env.get("R2", R2Bucket.class);
    }

    public record Product(long id, String name, long cents) {}
}
