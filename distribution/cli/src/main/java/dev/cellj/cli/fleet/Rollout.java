package dev.cellj.cli.fleet;

import dev.cellj.api.Body;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.cli.operator.Bucket;
import dev.cellj.cli.release.Adoption;
import dev.cellj.cli.release.Artifact;
import dev.cellj.cli.release.Release;
import dev.cellj.cli.release.Releases;
import dev.cellj.spi.peer.Exchange;
import dev.cellj.spi.peer.Peer;
import dev.cellj.terminal.Terminal;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** What the running nodes made of a release when they were told of it. One that gave no answer will still poll. */
record Rollout(Release release, Map<Peer, Optional<Adoption>> answers) {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    /** Tells all nodes at once, and prints their answers. */
    static Rollout of(Release release, Bucket bucket) throws IOException {
        println("Version " + release.version() + " is current: " + release.change() + ".");
        Map<Peer, CompletableFuture<Optional<Adoption>>> asked = new LinkedHashMap<>();
        for (Peer node : bucket.inspector().liveNodes()) {
            Exchange exchange = bucket.transport().open(node, Adoption.SERVICE, new byte[0]);
            asked.put(
                    node,
                    exchange.next()
                            .thenApply(json -> Optional.of(Body.of(json).json(Adoption.class)))
                            .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                            .exceptionally(_ -> Optional.empty())
                            .whenComplete((_, _) -> exchange.close()));
        }
        Map<Peer, Optional<Adoption>> answers = new LinkedHashMap<>();
        for (Map.Entry<Peer, CompletableFuture<Optional<Adoption>>> node : asked.entrySet()) {
            Optional<Adoption> answer = node.getValue().join();
            answers.put(node.getKey(), answer);
            println("  " + node.getKey() + " "
                    + answer.map(Rollout::inWords).orElse("did not answer. If it lives, it will at its next poll."));
        }
        if (answers.isEmpty()) {
            println("  No node is running.");
        }
        return new Rollout(release, answers);
    }

    /**
     * As {@link #requireAdopted}, but withdraws the release if every node has refused all that is new among these
     * Workers. Left in place, it would keep any of them from starting again.
     */
    void requireAdoptedOrWithdraw(Map<String, Artifact> workers, Bucket bucket) throws IOException {
        Releases releases = BucketCommand.releasesIn(bucket);
        Map<String, Artifact> before = releases.before(release).content().workers();
        List<String> changed = workers.entrySet().stream()
                .filter(worker -> !worker.getValue().equals(before.get(worker.getKey())))
                .map(Map.Entry::getKey)
                .toList();
        if (!changed.isEmpty() && isRefusedEverywhere(changed)) {
            Release now = releases.withdraw(release);
            of(now, bucket).requireAdopted();
            String outcome = now.content().workers().equals(before)
                    ? "so it is current no more."
                    : "but version " + now.version() + " has followed it, and stays. See 'cellj deployments'.";
            throw new CellJException(
                    ErrorCode.BAD_DEPLOYMENT, "Every node refused version " + release.version() + ", " + outcome);
        }
        requireAdopted();
    }

    /** Whether there are nodes, and each of them has refused all of these Workers. */
    private boolean isRefusedEverywhere(Collection<String> workers) {
        return !answers.isEmpty()
                && answers.values().stream()
                        .allMatch(answer -> answer.isPresent()
                                && answer.get().version() == release.version()
                                && answer.get().refusals().keySet().containsAll(workers));
    }

    /** Throws if any node has refused any Worker. */
    void requireAdopted() {
        long refusing = answers.values().stream()
                .flatMap(Optional::stream)
                .filter(adoption -> !adoption.refusals().isEmpty())
                .count();
        if (refusing > 0) {
            throw new CellJException(
                    ErrorCode.BAD_DEPLOYMENT,
                    ("%d of %d nodes refused version %d. They serve what they had, but could not start again."
                                    + " Remove the cause, or undo the change.")
                            .formatted(refusing, answers.size(), release.version()));
        }
    }

    private static String inWords(Adoption adoption) {
        return adoption.refusals().isEmpty()
                ? "serves version " + adoption.version() + "."
                : "refused it. " + adoption.reasons();
    }

    private static void println(String line) throws IOException {
        Terminal.print(Terminal.printable(line) + "\n");
    }
}
