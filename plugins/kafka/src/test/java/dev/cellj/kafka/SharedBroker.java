package dev.cellj.kafka;

import dev.cellj.kafkabroker.KafkaBroker;
import dev.cellj.kafkabroker.Topics;
import dev.cellj.spi.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.support.TypeBasedParameterResolver;

/** One broker for all test classes, since it takes seconds to start. */
record SharedBroker(Path folder, KafkaBroker broker, Topics topics) implements AutoCloseable {
    private static SharedBroker start() throws IOException {
        Path folder = Files.createTempDirectory("kafka");
        KafkaBroker broker = KafkaBroker.start(folder);
        return new SharedBroker(folder, broker, new Topics(broker));
    }

    @Override
    public void close() throws IOException {
        topics.close();
        broker.close();
        Utils.delete(folder.toFile());
    }

    static final class Resolver extends TypeBasedParameterResolver<SharedBroker> {
        @Override
        public SharedBroker resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot()
                    .getStore(ExtensionContext.Namespace.GLOBAL)
                    .computeIfAbsent(SharedBroker.class, _ -> Unchecked.call(SharedBroker::start), SharedBroker.class);
        }
    }
}
