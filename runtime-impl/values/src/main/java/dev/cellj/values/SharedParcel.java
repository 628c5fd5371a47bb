package dev.cellj.values;

import dev.cellj.spi.Utf8;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/** An immutable JDK value that is its own {@link Tree}, and so needs no encoding. */
record SharedParcel(@Nullable Object value, int sizeBytes) implements Parcel {
    private static final SharedParcel NULL = new SharedParcel(null, 1);

    /** Null if the value has to be encoded, which is also how a bad string gets its error. */
    static @Nullable SharedParcel of(@Nullable Object value) {
        return switch (value) {
            case null -> NULL;
            case Long _, Double _ -> new SharedParcel(value, 1 + Long.BYTES);
            case String text -> ofText(text);
            case Integer number -> new SharedParcel(value, number < 0 ? 1 + Integer.BYTES : headBytes(number));
            case Boolean _ -> new SharedParcel(value, 1);
            case Float _ -> new SharedParcel(value, 1 + Float.BYTES);
            default -> null;
        };
    }

    @Override
    public @Nullable Object open(Type type) {
        return value != null && type instanceof Class<?> wanted && Shape.boxed(wanted) == value.getClass()
                ? value
                : Binder.bindStored(value, type);
    }

    private static @Nullable SharedParcel ofText(String text) {
        long length = Utf8.length(text);
        long size = headBytes(length) + length;
        return length < 0 || size > Cbor.SIZE_LIMIT_BYTES ? null : new SharedParcel(text, (int) size);
    }

    /** The size of a CBOR head that carries this number. */
    private static int headBytes(long number) {
        return number < 24 ? 1 : number <= 0xFF ? 2 : number <= 0xFFFF ? 3 : 5;
    }

    @Override
    public byte[] encoded() {
        return CborWriter.encode(value);
    }
}
