package dev.cellj.spi.peer;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An exchange surely never reached its service, so it can be opened again without anything happening twice. */
public final class NotDeliveredException extends IOException {
    public NotDeliveredException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
