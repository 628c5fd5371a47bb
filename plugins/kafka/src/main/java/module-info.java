import org.jspecify.annotations.NullMarked;

/** A bridge between Kafka topics and queues. */
@NullMarked
module dev.cellj.kafka {
    requires static org.jspecify;
    requires dev.cellj.api;
    requires java.logging;
    requires kafka.clients;

    provides dev.cellj.spi.Plugin with
            dev.cellj.kafka.KafkaPlugin;
}
