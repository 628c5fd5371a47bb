package dev.cellj.cli.fleet;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.cli.operator.Bucket;
import dev.cellj.cli.terminal.StopSignal;
import dev.cellj.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "local", description = "Deploys Workers to a bucket, and runs a fleet of it on this machine.")
final class LocalCommand implements Runnable {
    private static final int NODE_LIMIT = 32;

    @Parameters(paramLabel = "PATH", description = "A project's folder, a JAR or a bundle. Default: what is deployed.")
    List<Path> sources = new ArrayList<>();

    @Option(names = "--nodes", paramLabel = "COUNT", description = "Default: 3.")
    int count = 3;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "The first node's; 0 is any free ports. Default: 8080.")
    int port = 8080;

    @Option(names = "--data", paramLabel = "FOLDER", description = "Holds each node's folder. Default: .cellj-fleet.")
    Path data = Path.of(".cellj-fleet");

    @Option(names = "--bucket", paramLabel = "URL", description = "Default: the folder 'bucket' in --data.")
    @Nullable
    String url;

    private final Bucket.Opener buckets;

    LocalCommand(Bucket.Opener buckets) {
        this.buckets = buckets;
    }

    @Override
    public void run() {
        if (count < 1 || count > NODE_LIMIT) {
            throw new CellJException(
                    ErrorCode.BAD_SETTING, "--nodes is %d, but must be from 1 to %d.".formatted(count, NODE_LIMIT));
        }
        String bucket = url != null ? url : "file:" + data.resolve("bucket");
        try {
            if (!sources.isEmpty()) {
                buckets.withBucket(bucket, Optional.empty(), opened -> DeployCommand.deploy(sources, opened));
            }
        } catch (IOException e) {
            throw BucketCommand.failed(e);
        }
        Terminal.say("Starting " + count + " nodes on --bucket " + bucket + ". Ctrl-C stops them.");
        supervise(IntStream.range(0, count)
                .mapToObj(n -> new LocalNode("node-" + (n + 1), port == 0 ? 0 : port + n, data, bucket))
                .toList());
    }

    /** Returns when every node has ended. A signal ends them all, as does one that cannot start. */
    private static void supervise(List<LocalNode> nodes) {
        Runnable stopAll = () -> nodes.forEach(LocalNode::stop);
        StopSignal.install().whenReceived(stopAll);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> nodes.forEach(LocalNode::kill)));
        List<CompletableFuture<Boolean>> outcomes = nodes.stream()
                .map(node -> CompletableFuture.supplyAsync(
                                node::keepRunning, Thread.ofPlatform().name("cellj-supervise")::start)
                        .whenComplete((clean, _) -> {
                            if (!Boolean.TRUE.equals(clean)) {
                                stopAll.run();
                            }
                        }))
                .toList();
        if (outcomes.stream().map(CompletableFuture::join).toList().contains(false)) {
            throw new CellJException(ErrorCode.UNAVAILABLE, "A node failed, so the fleet has stopped. See above.");
        }
    }
}
