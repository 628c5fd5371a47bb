package dev.cellj.values;

import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/** A value as it was when it was packed. Immutable, and free of the sender's classes. */
public interface Parcel {
    /** What {@link Values#decode} would give for the encoded value. Each call makes its own copy. */
    @Nullable
    Object open(Type type);

    /** The size of the encoded value. */
    int sizeBytes();

    /** The value as CBOR, which the caller must not change. */
    byte[] encoded();
}
