package dev.cellj.benchmarks.flows;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Task;
import dev.cellj.api.Worker;
import dev.cellj.api.queue.MessageBatch;
import dev.cellj.api.queue.QueueConsumer;
import dev.cellj.api.queue.QueueProducer;
import dev.cellj.api.workflow.WorkflowBinding;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sends and consumes messages, and starts workflows. Its twin is {@code miniflare/flows.js}. */
public final class App implements Worker, QueueConsumer<App.Job> {
    private static final int CENTS = 1900;

    private final AtomicLong consumed = new AtomicLong();

    record Job(String customer, int line, int cents) {}

    @Override
    public Response fetch(Request request, Env env, ExecutionContext ctx) {
        int count = number(request, "count");
        long answer = switch (request.path()) {
            case "/send" -> send(env.queue(request.query("queue").orElseThrow(), Job.class), count);
            case "/burst" -> {
                QueueProducer<Job> jobs = env.queue("JOBS", Job.class);
                int sends = number(request, "sends");
                yield Stream.generate(() -> ctx.async(() -> IntStream.range(0, sends)
                                .map(_ -> send(jobs, count))
                                .sum()))
                        .limit(number(request, "senders"))
                        .toList()
                        .stream()
                        .mapToInt(Task::join)
                        .sum();
            }
            case "/start" -> {
                Flow.Params params = new Flow.Params(number(request, "steps"), number(request, "sleep"));
                yield env.get("FLOW", WorkflowBinding.class)
                        .createBatch(Stream.generate(UUID::randomUUID)
                                .limit(count)
                                .collect(Collectors.toMap(UUID::toString, _ -> params)))
                        .size();
            }
            case "/consumed" -> consumed.get();
            case "/finished" -> Flow.FINISHED.get();
            case "/sleeps" -> Flow.SLEEPS.get();
            default -> throw new IllegalArgumentException("There is no route " + request.path());
        };
        return Response.text(Long.toString(answer));
    }

    @Override
    public void queue(MessageBatch<Job> batch, Env env, ExecutionContext ctx) {
        consumed.addAndGet(batch.messages().stream()
                .filter(message -> message.body().cents() == CENTS)
                .count());
    }

    private static int send(QueueProducer<Job> queue, int count) {
        queue.sendBatch(IntStream.range(0, count)
                .mapToObj(line -> new Job("ada", line, CENTS))
                .toList());
        return count;
    }

    private static int number(Request request, String name) {
        return request.query(name).map(Integer::parseInt).orElse(0);
    }
}
