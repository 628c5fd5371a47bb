package dev.cellj.api.r2;

import dev.cellj.api.Body;
import dev.cellj.api.web.ByteRange;
import java.util.Optional;

/**
 * An object as it was read. Its body is fetched when it is read, and needs no closing if it never is.
 *
 * @param content empty if the read's condition failed
 * @param range the bytes that the body has
 */
public record R2ObjectBody(R2Object object, Optional<Body> content, ByteRange.Span range) {
    /** The content. Throws {@link IllegalStateException} if the read's condition failed. */
    public Body body() {
        return content.orElseThrow(() -> new IllegalStateException("The condition failed, so there is no body."));
    }
}
