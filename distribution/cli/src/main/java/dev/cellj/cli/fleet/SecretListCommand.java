package dev.cellj.cli.fleet;

import dev.cellj.cli.operator.Bucket;
import dev.cellj.cli.release.Release;
import dev.cellj.terminal.Listing;
import java.io.IOException;
import java.util.List;
import java.util.TreeSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "list", description = "Lists the secrets' names. It needs no key.")
final class SecretListCommand extends BucketCommand {
    @Option(names = "--json", description = "Prints JSON.")
    boolean json;

    SecretListCommand(Bucket.Opener buckets) {
        super(buckets);
    }

    @Override
    void run(Bucket bucket) throws IOException {
        Release.Content content = releasesIn(bucket).current().content();
        Listing listing = Listing.of(List.of("worker", "name"), json);
        for (String worker : new TreeSet<>(content.secrets().keySet())) {
            for (String name : new TreeSet<>(content.secretsOf(worker).keySet())) {
                listing.add(List.of(worker, name));
            }
        }
        listing.finish();
    }
}
