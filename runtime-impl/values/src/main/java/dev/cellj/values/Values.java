package dev.cellj.values;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.json.JsonCodec;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/**
 * Stores and copies values. Thread-safe.
 *
 * <p>Writing walks the value and needs no declared type. Reading parses the bytes into a tree of JDK objects
 * ({@link Tree}) and binds that to the reader's type ({@link Binder}). So only the reader's type decides which classes
 * are instantiated, and the two sides need share no class.
 */
public final class Values {
    /** The value as CBOR. Throws {@link ErrorCode#UNSTORABLE_VALUE} or {@link ErrorCode#LIMIT_EXCEEDED}. */
    public byte[] encode(@Nullable Object value) {
        return CborWriter.encode(value);
    }

    /**
     * Reads what {@link #encode} wrote. {@code void} takes any value and gives null.
     *
     * @throws CellJException {@link ErrorCode#VALUE_MISMATCH} if the value does not fit the type, or
     *     {@link ErrorCode#CORRUPT_DATA} if the bytes are no value
     */
    public @Nullable Object decode(byte[] cbor, Type type) {
        return Binder.bindStored(CborReader.parse(cbor), type);
    }

    /**
     * How many scalars and containers {@link #decode} would make, without making them. One byte can stand for a whole
     * map, so this, more than the length, says how much heap the value takes.
     */
    public int count(byte[] cbor) {
        return CborReader.count(cbor);
    }

    /** A snapshot of the value for a call. Throws as {@link #encode} does. */
    public Parcel pack(@Nullable Object value) {
        Parcel shared = SharedParcel.of(value);
        return shared != null ? shared : new EncodedParcel(encode(value));
    }

    /** JSON by the same rules, which takes beans too. */
    public JsonCodec json() {
        return new Json();
    }

    /** What {@link #encode} wrote, as a parcel. The bytes are checked when it is opened. */
    public Parcel parcelOf(byte[] cbor) {
        return new EncodedParcel(cbor);
    }
}
