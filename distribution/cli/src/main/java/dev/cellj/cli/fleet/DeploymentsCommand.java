package dev.cellj.cli.fleet;

import dev.cellj.cli.operator.Bucket;
import dev.cellj.cli.release.Release;
import dev.cellj.cli.release.Releases;
import dev.cellj.terminal.Listing;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "deployments", description = "Lists the versions in a bucket, the current one first.")
final class DeploymentsCommand extends BucketCommand {
    @Option(names = "--limit", paramLabel = "COUNT", description = "Default: 20.")
    int limit = 20;

    @Option(names = "--json", description = "Prints JSON.")
    boolean json;

    DeploymentsCommand(Bucket.Opener buckets) {
        super(buckets);
    }

    @Override
    void run(Bucket bucket) throws IOException {
        Releases releases = releasesIn(bucket);
        Release current = releases.current();
        Listing listing = Listing.of(List.of("version", "time", "change", "workers"), json);
        for (long version = current.version(); version > Math.max(0, current.version() - limit); version--) {
            Release release = version == current.version() ? current : releases.earlier(version);
            String workers = release.content().workers().entrySet().stream()
                    .map(worker -> worker.getKey() + "@" + worker.getValue().shortDigest())
                    .sorted()
                    .collect(Collectors.joining(" "));
            listing.add(List.of(version, release.at().toString(), release.change(), workers));
        }
        listing.finish();
    }
}
