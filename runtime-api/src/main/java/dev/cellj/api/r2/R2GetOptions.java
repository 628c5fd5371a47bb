package dev.cellj.api.r2;

import dev.cellj.api.Headers;
import dev.cellj.api.web.ByteRange;
import java.util.Optional;

/** How to read an object: {@code R2GetOptions.none().range(ByteRange.suffix(100))}. A range that overruns is clipped. */
public record R2GetOptions(Optional<ByteRange> range, R2Condition onlyIf) {
    public static R2GetOptions none() {
        return new R2GetOptions(Optional.empty(), R2Condition.always());
    }

    /** What a request's {@code Range} and {@linkplain R2Condition#of conditions} ask. */
    public static R2GetOptions of(Headers request) {
        return new R2GetOptions(request.get("Range").flatMap(ByteRange::parse), R2Condition.of(request));
    }

    public R2GetOptions range(ByteRange range) {
        return new R2GetOptions(Optional.of(range), onlyIf);
    }

    public R2GetOptions onlyIf(R2Condition condition) {
        return new R2GetOptions(range, condition);
    }
}
