package dev.cellj.cli.fleet;

import dev.cellj.cli.operator.Bucket;
import dev.cellj.spi.fleet.FleetInspector.Loss;
import dev.cellj.spi.fleet.FleetInspector.Node;
import dev.cellj.spi.fleet.FleetInspector.Status;
import dev.cellj.terminal.Listing;
import dev.cellj.terminal.Terminal;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "status", description = "Lists a fleet's nodes and losses, as its bucket has them.")
final class StatusCommand extends BucketCommand {
    @Option(names = "--json", description = "Prints JSON.")
    boolean json;

    StatusCommand(Bucket.Opener buckets) {
        super(buckets);
    }

    @Override
    void run(Bucket bucket) throws IOException {
        Status status = bucket.inspector().status();
        if (json) {
            Terminal.print(Terminal.json(status) + "\n");
            return;
        }
        Listing nodes = Listing.of(
                List.of("node", "address", "phase", "lease", "owned", "resident", "weight", "log", "followers"), json);
        for (Node node : status.nodes()) {
            nodes.add(List.of(
                    node.node(),
                    node.address(),
                    node.phase() + (node.pressured() ? ", short of memory" : ""),
                    node.leaseMs() + " ms",
                    node.ownedCells(),
                    node.residentCells(),
                    node.weight(),
                    node.log(),
                    node.followers().isEmpty() ? "-" : String.join(",", node.followers())));
        }
        nodes.finish();
        for (Loss loss : status.losses()) {
            Terminal.print(Terminal.printable("The last writes of %s may be lost, as %s found at %s."
                            .formatted(loss.node(), loss.declaredBy(), loss.declaredAt()))
                    + "\n");
        }
    }
}
