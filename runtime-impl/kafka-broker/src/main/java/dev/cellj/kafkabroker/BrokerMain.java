package dev.cellj.kafkabroker;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The broker's process. It uses reflection because the broker's JAR has a name that no module can require. */
final class BrokerMain {
    private static final String CLUSTER_ID = "Y2VsbGotdGVzdC1rYWZrYQ";

    private BrokerMain() {}

    /** The argument is the file of settings. */
    static void main(String[] arguments) throws ReflectiveOperationException {
        Thread.ofPlatform().daemon().start(BrokerMain::endWithParent);
        Logger.getLogger("").setLevel(Level.WARNING);
        String[] format = {"format", "--ignore-formatted", "--cluster-id", CLUSTER_ID, "--config", arguments[0]};
        Class.forName("kafka.tools.StorageTool")
                .getMethod("execute", String[].class, PrintStream.class)
                .invoke(null, format, System.out);
        Class.forName("kafka.Kafka").getMethod("main", String[].class).invoke(null, (Object) arguments);
    }

    private static void endWithParent() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException _) {
            // The pipe has broken, which means the same as its end.
        }
        Runtime.getRuntime().halt(0);
    }
}
