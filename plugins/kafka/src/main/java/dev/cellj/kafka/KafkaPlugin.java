package dev.cellj.kafka;

import dev.cellj.spi.Extension;
import dev.cellj.spi.Plugin;
import dev.cellj.spi.binding.BindingProvider;
import dev.cellj.spi.queue.Queues;
import java.util.List;
import java.util.Set;

/** Supplies the manifest's key {@code kafka}. No class of the Kafka client is loaded until a Worker has that key. */
public final class KafkaPlugin implements Plugin {
    @Override
    public int apiVersion() {
        return API_VERSION;
    }

    @Override
    public String name() {
        return "kafka";
    }

    @Override
    public Set<String> requires() {
        return Set.of("queues");
    }

    @Override
    public List<Extension<?>> extensions() {
        return List.of(new Extension<>(BindingProvider.class, "kafka", host -> {
            ClientLog.quieten(host.time());
            return new Bridge(host.ports().get(Queues.class), host.time());
        }));
    }
}
