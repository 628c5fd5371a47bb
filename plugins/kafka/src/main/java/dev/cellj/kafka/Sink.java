package dev.cellj.kafka;

import dev.cellj.spi.queue.QueueSink;
import dev.cellj.spi.queue.SinkSettings;
import dev.cellj.spi.time.Timekeeper;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Drains a queue into a topic. A message is acknowledged only once the broker has acknowledged it. Otherwise it is held,
 * which uses up no attempt, unless the broker refuses that very record and there is a dead-letter queue to take it.
 */
final class Sink implements QueueSink {
    /** One batch at a time, so that records leave in the queue's order while nothing fails. */
    static final SinkSettings DEFAULTS = new SinkSettings(100, Duration.ZERO, 0, Duration.ZERO, 1, Optional.empty());

    private static final System.Logger LOG = System.getLogger(Sink.class.getName());

    private final Link link;
    private final SinkSettings settings;
    private final TopicWriter writer;
    private final Outage outage;
    private final Throttle refusals;

    Sink(Link link, SinkSettings settings, Clients clients, Timekeeper time) {
        this.link = link;
        this.settings = settings;
        writer = new TopicWriter(link.topic(), clients);
        outage = new Outage("The sink from queue '%s' to topic '%s'".formatted(link.queue(), link.topic()), time);
        refusals = new Throttle(time, Outage.WARNING_INTERVAL);
    }

    @Override
    public SinkSettings settings() {
        return settings;
    }

    @Override
    public List<Verdict> deliver(List<Delivery> batch) {
        List<TopicWriter.Result> results =
                writer.write(batch.stream().map(Delivery::envelope).toList());
        List<Verdict> verdicts = new ArrayList<>();
        // One batch is one failure, however many of its messages are held.
        Verdict hold = null;
        for (int i = 0; i < batch.size(); i++) {
            TopicWriter.Result result = results.get(i);
            if (result instanceof TopicWriter.Refused(Throwable cause)) {
                reportRefusal(batch.get(i), Causes.describe(cause));
            }
            verdicts.add(
                    switch (result) {
                        case TopicWriter.Written _ -> new Verdict.Ack();
                        case TopicWriter.Refused _
                        when settings.deadLetterQueue().isPresent() -> new Verdict.Retry(settings.retryDelay());
                        case TopicWriter.Unwritten unwritten -> {
                            if (hold == null) {
                                hold = new Verdict.Hold(outage.failed(Causes.describe(unwritten.cause())));
                            }
                            yield hold;
                        }
                    });
        }
        if (hold == null) {
            outage.succeeded();
        }
        return verdicts;
    }

    void close() {
        writer.close();
    }

    private void reportRefusal(Delivery delivery, String why) {
        if (refusals.admits()) {
            String fate = settings.deadLetterQueue()
                    .map(queue -> "Once out of retries it goes to queue '" + queue + "'.")
                    .orElse("It stays in the queue until the topic takes it, or the sink has a dead_letter_queue.");
            LOG.log(
                    Level.ERROR,
                    "Topic '%s' refuses message %s of queue '%s'. %s %s"
                            .formatted(link.topic(), delivery.id(), link.queue(), fate, why));
        }
    }

    @Override
    public boolean keepsMessages() {
        return true;
    }
}
