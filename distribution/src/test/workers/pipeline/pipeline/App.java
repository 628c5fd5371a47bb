package pipeline;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;
import dev.cellj.api.queue.Message;
import dev.cellj.api.queue.MessageBatch;
import dev.cellj.api.queue.QueueConsumer;
import dev.cellj.api.workflow.Steps;
import dev.cellj.api.workflow.Workflow;
import dev.cellj.api.workflow.WorkflowBinding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.UUID;

/** Writes a line to a file for each step that runs and each message that comes, where a kill cannot undo it. */
public final class App implements Worker, QueueConsumer<String> {
    @Override
    public Response fetch(Request request, Env env, ExecutionContext ctx) {
        String id = request.query("id").orElseThrow();
        if (request.path().equals("/find")) {
            return Response.text(env.get("FLOW", WorkflowBinding.class).get(id).id());
        }
        env.queue("JOBS", String.class).send("sent-" + id);
        env.get("FLOW", WorkflowBinding.class).create(id, 6);
        return Response.text(id);
    }

    @Override
    public void queue(MessageBatch<String> batch, Env env, ExecutionContext ctx) throws IOException {
        ctx.sleep(Duration.ofMillis(20));
        for (Message<String> message : batch) {
            note(env, message.body());
        }
    }

    private static void note(Env env, String line) throws IOException {
        Files.writeString(Path.of(env.get("TRAIL", String.class)), line + "\n", StandardOpenOption.APPEND);
    }

    /** Each step notes its number and the result of the step before, and gives a result of its own. */
    static final class Flow implements Workflow<Integer, String> {
        @Override
        public String run(Integer count, Steps steps, Env env) {
            String id = steps.instanceId();
            String token = "none";
            for (int i = 0; i < count; i++) {
                String line = id + " " + i + " " + token;
                token = steps.run("step", String.class, () -> {
                    note(env, line);
                    return UUID.randomUUID().toString();
                });
                steps.sleep("nap", Duration.ofMillis(10L * (i % 2)));
            }
            steps.run("announce", () -> env.queue("JOBS", String.class).send("ended-" + id));
            return token;
        }
    }
}
