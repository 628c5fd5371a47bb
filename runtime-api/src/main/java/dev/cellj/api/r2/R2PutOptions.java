package dev.cellj.api.r2;

import java.util.Optional;

/** What goes with a body: {@code R2PutOptions.of(R2Metadata.none().contentType("image/png"))}. */
public record R2PutOptions(R2Metadata metadata, Optional<R2Checksum> checksum) {
    public static R2PutOptions none() {
        return of(R2Metadata.none());
    }

    public static R2PutOptions of(R2Metadata metadata) {
        return new R2PutOptions(metadata, Optional.empty());
    }

    public R2PutOptions checksum(R2Checksum.Algorithm algorithm, String hex) {
        return new R2PutOptions(metadata, Optional.of(new R2Checksum(algorithm, hex)));
    }
}
