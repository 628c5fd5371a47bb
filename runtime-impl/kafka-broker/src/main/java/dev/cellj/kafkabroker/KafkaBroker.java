package dev.cellj.kafkabroker;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A one-node Kafka cluster on loopback, in a process of its own, which ends with this one. Not thread-safe. */
public final class KafkaBroker implements AutoCloseable {
    public static final String PASSWORD = "open-sesame-4711";

    private static final String USER = "bridge";

    private final Path folder;
    private final String address;
    private final String saslAddress;
    private final String jvmOptions;
    private Process process;

    private KafkaBroker(Path folder, String jvmOptions) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.jvmOptions = jvmOptions;
        try (ServerSocket plain = freePort();
                ServerSocket sasl = freePort();
                ServerSocket controller = freePort()) {
            address = addressOf(plain);
            saslAddress = addressOf(sasl);
            Files.writeString(folder.resolve("server.properties"), settings(addressOf(controller)));
        }
        process = launch();
    }

    /** Returns before the broker listens, since clients wait for it. Its data and its log are in the folder. */
    public static KafkaBroker start(Path folder) throws IOException {
        return new KafkaBroker(folder, "-XX:TieredStopAtLevel=1");
    }

    /** As {@link #start}, with the optimising compiler, which pays only in a long run. */
    public static KafkaBroker startForSpeed(Path folder) throws IOException {
        return new KafkaBroker(folder, "-XX:+TieredCompilation");
    }

    /** A value for {@code sasl.jaas.config}. */
    public static String login(String password) {
        return "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%s\" password=\"%s\";"
                .formatted(USER, password);
    }

    /** Needs no credentials. */
    public String address() {
        return address;
    }

    /** Needs SASL/PLAIN, with the {@link #login} for {@link #PASSWORD}. */
    public String saslAddress() {
        return saslAddress;
    }

    /** Sends SIGKILL, and waits until the process is gone. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** Kills it if need be, and starts it with the same data and addresses. */
    public void restart() throws IOException {
        kill();
        process = launch();
    }

    @Override
    public void close() {
        kill();
    }

    /** The short times let a group form at once, and a broker that was killed register again soon. */
    private String settings(String controllerAddress) {
        return """
                process.roles=broker,controller
                node.id=1
                listeners=PLAINTEXT://%1$s,SASL_PLAINTEXT://%2$s,CONTROLLER://%3$s
                advertised.listeners=PLAINTEXT://%1$s,SASL_PLAINTEXT://%2$s
                controller.listener.names=CONTROLLER
                controller.quorum.voters=1@%3$s
                listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
                sasl.enabled.mechanisms=PLAIN
                listener.name.sasl_plaintext.plain.sasl.jaas.config=\
                org.apache.kafka.common.security.plain.PlainLoginModule required user_%4$s="%5$s";
                log.dirs=%6$s
                auto.create.topics.enable=false
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                transaction.state.log.replication.factor=1
                transaction.state.log.min.isr=1
                transaction.state.log.num.partitions=1
                group.initial.rebalance.delay.ms=0
                group.min.session.timeout.ms=500
                broker.heartbeat.interval.ms=200
                broker.session.timeout.ms=2000
                controller.quorum.election.timeout.ms=200
                log.cleaner.dedupe.buffer.size=2097152
                """.formatted(address, saslAddress, controllerAddress, USER, PASSWORD, folder.resolve("data"));
    }

    private Process launch() throws IOException {
        Path own = ownCode();
        // The build puts this file beside the module's classes and its JAR.
        String libraries = Files.readString(own.resolveSibling("broker.path"));
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        jvmOptions,
                        "-XX:+UseSerialGC",
                        "-XX:-UsePerfData",
                        "-Xmx512m",
                        "--enable-native-access=ALL-UNNAMED",
                        "-Djava.io.tmpdir=" + folder,
                        "--class-path",
                        own + File.pathSeparator + libraries,
                        BrokerMain.class.getName(),
                        folder.resolve("server.properties").toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        folder.resolve("broker.log").toFile()))
                .start();
    }

    private static Path ownCode() throws IOException {
        try {
            return Path.of(KafkaBroker.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IOException("The broker's code cannot be found.", e);
        }
    }

    private static ServerSocket freePort() throws IOException {
        return new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"));
    }

    private static String addressOf(ServerSocket socket) {
        return "127.0.0.1:" + socket.getLocalPort();
    }
}
