package dev.cellj.core;

import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;
import dev.cellj.api.Env;
import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Sql;
import dev.cellj.api.Storage;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;

/** A cell that runs whatever a test hands it. Only a key crosses the stub; the script goes round it. */
final class Puppet implements Cell, Strings {
    private static final Map<String, Script<?>> SCRIPTS = new ConcurrentHashMap<>();

    final CellContext ctx;
    final Env env;
    final Storage storage;
    final Sql sql;

    /** The request of the latest fetch. */
    Request request;

    Puppet(Env env, CellContext ctx) {
        this.ctx = ctx;
        this.env = env;
        storage = ctx.storage();
        sql = storage.sql();
    }

    static <T> T ask(Env env, String cell, Script<T> script) {
        return ask(env.cells("PUPPET", Strings.class).getByName(cell), script);
    }

    static <T> T ask(Strings stub, Script<T> script) {
        AtomicReference<T> result = new AtomicReference<>();
        stub.pull(register((Errand) puppet -> result.set(script.run(puppet))));
        return result.get();
    }

    static Response fetch(Env env, String cell, Request request, Script<Response> script) {
        return env.cells("PUPPET", Fetcher.class).getByName(cell).fetch(request.withHeader("Script", register(script)));
    }

    long number(String key) {
        return storage.get(key, Long.class).orElse(0L);
    }

    @Override
    public void pull(String script) {
        try {
            SCRIPTS.remove(script).run(this);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public Response fetch(Request incoming) {
        request = incoming;
        try {
            return (Response) SCRIPTS.remove(incoming.headers().get("Script").orElseThrow())
                    .run(this);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    private static String register(Script<?> script) {
        String key = UUID.randomUUID().toString();
        SCRIPTS.put(key, script);
        return key;
    }

    interface Script<T> {
        T run(Puppet cell) throws Exception;
    }

    interface Errand extends Script<Object> {
        void perform(Puppet cell) throws Exception;

        @Override
        default Object run(Puppet cell) throws Exception {
            perform(cell);
            return true;
        }
    }
}
