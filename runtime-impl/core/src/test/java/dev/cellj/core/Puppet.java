package dev.cellj.core;

import dev.cellj.api.AlarmInfo;
import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;
import dev.cellj.api.Env;
import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Sql;
import dev.cellj.api.Storage;
import dev.cellj.api.WebSocket;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** A cell that runs whatever a test hands it. Only a key crosses the stub; the script goes round it. */
final class Puppet implements Cell, Strings {
    private static final Map<String, Script<?>> SCRIPTS = new ConcurrentHashMap<>();

    /** Counts constructions, of any puppet. */
    static final AtomicInteger constructed = new AtomicInteger();

    /** The errors and closes of hibernatable sockets. */
    static final BlockingQueue<String> socketEvents = new LinkedBlockingQueue<>();

    static volatile AlarmScript onAlarm;
    static volatile MessageScript onMessage;

    final String nameInConstructor;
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
        nameInConstructor = ctx.id().name().orElse("");
        constructed.incrementAndGet();
    }

    /** Forgets what the last test told puppets to do. */
    static void cutStrings() {
        onAlarm = (_, _) -> {};
        onMessage = (_, _, _) -> {};
        socketEvents.clear();
    }

    static Request scripted(Request request, Script<Response> script) {
        return request.withHeader("Script", register(script));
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
        return env.cells("PUPPET", Fetcher.class).getByName(cell).fetch(scripted(request, script));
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

    @Override
    public void alarm(AlarmInfo info) throws Exception {
        onAlarm.run(this, info);
    }

    @Override
    public void webSocketMessage(WebSocket socket, String message) throws Exception {
        onMessage.run(this, socket, message);
    }

    @Override
    public void webSocketError(WebSocket socket, Throwable error) {
        socketEvents.add("error " + error.getMessage());
    }

    @Override
    public void webSocketClose(WebSocket socket, int code, String reason, boolean wasClean) {
        ctx.getTags(socket);
        socketEvents.add("close " + code + " " + wasClean);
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

    interface AlarmScript {
        void run(Puppet cell, AlarmInfo info) throws Exception;
    }

    interface MessageScript {
        void run(Puppet cell, WebSocket socket, String message) throws Exception;
    }
}
