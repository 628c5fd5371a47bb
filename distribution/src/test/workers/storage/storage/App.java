package storage;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;
import dev.cellj.api.d1.D1Database;
import dev.cellj.api.kv.KvNamespace;
import dev.cellj.api.kv.KvOptions;
import dev.cellj.api.r2.R2Bucket;

/** Puts the storage bindings behind HTTP. */
public final class App implements Worker {
    @Override
    public Response fetch(Request request, Env env, ExecutionContext ctx) {
        String key = request.query("key").orElse("");
        boolean writes = request.method().equals("POST");
        KvNamespace kv = env.get("KV", KvNamespace.class);
        R2Bucket files = env.get("FILES", R2Bucket.class);
        D1Database db = env.get("DB", D1Database.class);
        return switch (request.path()) {
            case "/kv" -> {
                if (writes) {
                    kv.put(key, request.body(), KvOptions.none());
                }
                yield Response.text(kv.get(key).orElse("missing"));
            }
            case "/r2" -> writes ? Response.text(files.put(key, request.body()).etag()) : files.serve(key, request);
            default ->
                Response.json(db.transaction(() -> {
                    int next = db.prepare("SELECT n FROM tally")
                                    .first(Integer.class)
                                    .orElseThrow()
                            + 1;
                    db.prepare("UPDATE tally SET n = ?").bind(next).run();
                    return next;
                }));
        };
    }
}
