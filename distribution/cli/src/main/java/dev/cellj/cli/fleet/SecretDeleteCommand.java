package dev.cellj.cli.fleet;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.cli.operator.Bucket;
import dev.cellj.cli.release.Release;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "delete", description = "Removes a secret for good, and redeploys its Worker. It needs no key.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SecretDeleteCommand extends BucketCommand {
    @Parameters(index = "0", paramLabel = "WORKER", description = "The name in its manifest.")
    String worker;

    @Parameters(index = "1", paramLabel = "NAME", description = "The secret's name.")
    String name;

    SecretDeleteCommand(Bucket.Opener buckets) {
        super(buckets);
    }

    @Override
    void run(Bucket bucket) throws IOException {
        Release release = releasesIn(bucket).update("delete secret " + name + " of " + worker, current -> {
            Map<String, String> secrets = new HashMap<>(current.content().secretsOf(worker));
            if (secrets.remove(name) == null) {
                throw new CellJException(
                        ErrorCode.BAD_REQUEST,
                        "Worker '%s' has no secret %s. 'cellj secret list' shows those there are."
                                .formatted(worker, name));
            }
            return current.content().withSecrets(worker, secrets);
        });
        Rollout.of(release, bucket).requireAdopted();
    }
}
