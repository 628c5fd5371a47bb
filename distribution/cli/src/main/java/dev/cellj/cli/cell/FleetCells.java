package dev.cellj.cli.cell;

import dev.cellj.cli.operator.Bucket;
import dev.cellj.cli.operator.RemoteOperations;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** The cells of a bucket, which are reached through any of its running nodes. */
record FleetCells(String url, Bucket.Opener buckets) implements CellSource {
    @Override
    public void operate(Work work) throws IOException {
        buckets.withBucket(url, Optional.empty(), bucket -> {
            try (RemoteOperations fleet = RemoteOperations.onFleet(bucket)) {
                work.run(fleet);
            }
        });
    }

    @Override
    public Path spareRoom() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }
}
