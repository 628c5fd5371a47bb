package relay;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;
import dev.cellj.api.queue.ContentType;
import dev.cellj.api.queue.SendOptions;

/** Adds messages of its own to the queue that lies between two topics. */
public final class App implements Worker {
    @Override
    public Response fetch(Request request, Env env, ExecutionContext ctx) {
        String text = request.query("text").orElseThrow();
        env.queue("RELAY", String.class)
                .send(text, SendOptions.none().contentType(ContentType.TEXT).key(text));
        return Response.text(text);
    }
}
