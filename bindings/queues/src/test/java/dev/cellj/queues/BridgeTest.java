package dev.cellj.queues;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.fixtures.Eventually;
import dev.cellj.harness.PluginNode;
import dev.cellj.spi.Extension;
import dev.cellj.spi.Plugin;
import dev.cellj.spi.binding.BindingProvider;
import dev.cellj.spi.queue.QueueSink;
import dev.cellj.spi.queue.Queues;
import dev.cellj.spi.queue.SinkSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What another plugin's sink can count on. */
class BridgeTest {
    private final BlockingQueue<QueueSink.Delivery> taken = new LinkedBlockingQueue<>();
    private volatile boolean isUp;

    @Test
    void aSinkThatKeepsItsMessagesGetsThemAfterAnyOutageWithNoAttemptUsed(@TempDir Path folder) throws Exception {
        try (PluginNode node = PluginNode.start(List.of(new QueuesPlugin(), new BridgePlugin()), Map.of(), folder)) {
            node.deploy(
                            "\"bridge\": \"out\", \"queues\": {\"producers\": [{\"binding\": \"OUT\", \"queue\": \"out\"}]}")
                    .queue("OUT", String.class)
                    .send("kept");
            QueueService service = node.service("queues", QueueService.class);
            service.setPaused("out", true);
            Eventually.await("it is given back", () -> service.info("out").inFlight() == 0);

            node.advance(Backlog.RETENTION.plusHours(1));
            isUp = true;
            service.setPaused("out", false);

            assertThat(taken.take().attempts()).isOne();
        }
    }

    private final class BridgePlugin implements Plugin, QueueSink {
        @Override
        public int apiVersion() {
            return API_VERSION;
        }

        @Override
        public String name() {
            return "bridge";
        }

        @Override
        public List<Extension<?>> extensions() {
            return List.of(new Extension<>(BindingProvider.class, "bridge", host -> (queue, worker) -> {
                host.ports().get(Queues.class).consume(worker, queue, this);
                return Map.of();
            }));
        }

        @Override
        public SinkSettings settings() {
            return new SinkSettings(1, Duration.ZERO, 0, Duration.ZERO, 1, Optional.empty());
        }

        @Override
        public boolean keepsMessages() {
            return true;
        }

        @Override
        public List<Verdict> deliver(List<Delivery> batch) {
            return List.of(isUp && taken.addAll(batch) ? new Verdict.Ack() : new Verdict.Hold(Duration.ofSeconds(1)));
        }
    }
}
