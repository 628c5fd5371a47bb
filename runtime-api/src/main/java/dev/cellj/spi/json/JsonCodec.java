package dev.cellj.spi.json;

import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/** JSON for {@link dev.cellj.api.Body}. This module rests on the JDK alone, so the host installs the codec. */
public interface JsonCodec {
    /** The value as UTF-8 JSON. Throws {@link dev.cellj.api.CellJException} if it has no JSON form. */
    byte[] write(@Nullable Object value);

    /** Reads one JSON value. Throws {@link dev.cellj.api.CellJException} if it is malformed or of another shape. */
    @Nullable
    Object read(byte[] json, Type type);
}
