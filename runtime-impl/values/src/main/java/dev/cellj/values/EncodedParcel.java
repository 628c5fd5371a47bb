package dev.cellj.values;

import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/** A value that could change, or is of a Worker's class, and so travels as CBOR. */
final class EncodedParcel implements Parcel {
    private final byte[] cbor;

    EncodedParcel(byte[] cbor) {
        this.cbor = cbor;
    }

    @Override
    public @Nullable Object open(Type type) {
        return Binder.bindStored(CborReader.parse(cbor), type);
    }

    @Override
    public int sizeBytes() {
        return cbor.length;
    }

    @Override
    public byte[] encoded() {
        return cbor;
    }
}
