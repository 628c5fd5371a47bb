package dev.cellj.fleet.cell;

import dev.cellj.log.Custody;
import java.util.Collection;

/** What a log may assume of files in a bucket. */
public record BucketCustody() implements Custody {
    /** A bucket lists only what is durable. */
    @Override
    public void confirm(Collection<String> keys) {}
}
