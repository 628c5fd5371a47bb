import org.jspecify.annotations.NullMarked;

/** A Kafka broker on loopback, for tests and benchmarks. */
@NullMarked
module dev.cellj.kafkabroker {
    requires static org.jspecify;
    requires java.logging;
    requires transitive kafka.clients;

    exports dev.cellj.kafkabroker;
}
