package dev.cellj.rest;

import dev.cellj.api.Body;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Headers;
import dev.cellj.api.Response;
import dev.cellj.spi.BodyPipe;
import dev.cellj.spi.BodySource;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.glassfish.jersey.server.ContainerResponse;
import org.glassfish.jersey.server.spi.ContainerResponseWriter;
import org.jspecify.annotations.Nullable;

/**
 * Turns what Jersey writes into a {@link Response}. A small body is handed over whole, and any other through a pipe as
 * it is written. One thread at a time writes, and another waits. A failure fails the response or, if that has been
 * handed over, breaks its body.
 */
final class Answer extends OutputStream implements ContainerResponseWriter {
    private static final int WHOLE_BODY_LIMIT_BYTES = 64 << 10;

    private final CompletableFuture<Response> response = new CompletableFuture<>();
    private final ByteArrayOutputStream held = new ByteArrayOutputStream();
    private final BodyPipe pipe = new BodyPipe();
    private Response head = Response.status(500);
    private boolean streamed;

    /** Set once the response has been handed over. */
    private @Nullable OutputStream piped;

    Response await() throws Exception {
        try {
            return response.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Exception thrown ? thrown : e;
        }
    }

    /** Whether it is too late for an exception mapper to give another answer. */
    boolean hasBegun() {
        return piped != null || held.size() > 0;
    }

    @Override
    public OutputStream writeResponseStatusAndHeaders(long length, ContainerResponse from) {
        if (from.getStatusInfo() instanceof Unmapped(Throwable cause)) {
            failure(cause);
        }
        List<String> fields = new ArrayList<>();
        from.getStringHeaders().forEach((name, values) -> values.forEach(value -> fields.addAll(List.of(name, value))));
        head = Response.of(from.getStatus(), Headers.of(fields.toArray(String[]::new)), Body.empty());
        Object entity = from.getEntity();
        streamed = entity instanceof StreamingOutput || entity instanceof InputStream || entity instanceof Reader;
        return this;
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (piped == null && (streamed || length > WHOLE_BODY_LIMIT_BYTES - held.size())) {
            piped = pipe.writer();
            held.writeTo(piped);
            response.complete(head.withBody(Body.of(pipe.reader())));
        }
        (piped == null ? held : piped).write(bytes, offset, length);
    }

    @Override
    public void commit() {
        if (piped == null) {
            response.complete(head.withBody(Body.from(new BodySource.Bytes(held.toByteArray()))));
        }
        pipe.end(null);
    }

    @Override
    public void failure(Throwable error) {
        response.completeExceptionally(error);
        pipe.end(error);
    }

    @Override
    public boolean suspend(long timeout, TimeUnit unit, TimeoutHandler handler) {
        setSuspendTimeout(timeout, unit);
        return true;
    }

    @Override
    public void setSuspendTimeout(long timeout, TimeUnit unit) {
        if (timeout > 0) {
            throw new CellJException(
                    ErrorCode.UNSUPPORTED,
                    "A suspended response can have no time-out of its own. Wait in the resource method instead.");
        }
    }

    /** Jersey's own buffer would hold back a stream's first chunks. */
    @Override
    public boolean enableResponseBuffering() {
        return false;
    }
}
