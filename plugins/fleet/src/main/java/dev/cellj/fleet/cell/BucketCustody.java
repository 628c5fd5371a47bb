package dev.cellj.fleet.cell;

import dev.cellj.log.Custody;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.store.ObjectStore;
import java.io.IOException;
import java.util.Collection;

/** What the named node may assume of files in a bucket. */
public record BucketCustody(ObjectStore store, String self) implements Custody {
    /** A bucket lists only what is durable. */
    @Override
    public void confirm(Collection<String> keys) {}

    @Override
    public boolean stillOwns(CellKey cell) throws IOException {
        return new OwnerRecords(store).read(cell.root()).record().node().equals(self);
    }
}
