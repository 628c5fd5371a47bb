package dev.cellj.ltx.codec;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import org.jspecify.annotations.Nullable;

/** An LTX file breaks the format, or does not fit the files around it. */
public final class CorruptLtxException extends CellJException {
    public CorruptLtxException(String file, String fault) {
        this(file, fault, null);
    }

    CorruptLtxException(String file, String fault, @Nullable Throwable cause) {
        super(ErrorCode.CORRUPT_DATA, "LTX file " + file + " cannot be used: " + fault + ".", cause);
    }
}
