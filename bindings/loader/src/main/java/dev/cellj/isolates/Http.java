package dev.cellj.isolates;

import dev.cellj.api.Body;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Headers;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.isolates.Message.Fetch;
import dev.cellj.isolates.Message.Responded;
import dev.cellj.spi.BodySource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Requests and responses as messages. A body is read on the calling thread, so that a guest's is metered. */
final class Http {
    private Http() {}

    static Fetch pack(Request request) {
        return new Fetch(
                request.method(),
                request.url(),
                pack(request.headers()),
                buffer(request.body().take()));
    }

    static Responded pack(Response response) {
        if (response.webSocket().isPresent()) {
            throw new CellJException(ErrorCode.UNSUPPORTED, "A loaded Worker cannot use WebSockets.");
        }
        return new Responded(
                response.status(),
                pack(response.headers()),
                buffer(response.body().take()));
    }

    static Request unpack(Fetch fetch) {
        return Request.of(fetch.method(), fetch.url(), unpack(fetch.headers()), Body.of(fetch.body()));
    }

    static Response unpack(Responded responded) {
        return Response.of(responded.status(), unpack(responded.headers()), Body.of(responded.body()));
    }

    /** Runs the producer to its end on this thread, where the meter is. */
    static InputStream produceNow(BodySource.Produced source) {
        return new ByteArrayInputStream(buffer(source));
    }

    private static List<String> pack(Headers headers) {
        List<String> flat = new ArrayList<>();
        headers.forEach((name, value) -> Collections.addAll(flat, name, value));
        return flat;
    }

    private static Headers unpack(List<String> headers) {
        return Headers.of(headers.toArray(String[]::new));
    }

    private static byte[] buffer(BodySource source) {
        Buffer buffer = new Buffer();
        try {
            if (source instanceof BodySource.Produced(Body.Producer producer)) {
                producer.writeTo(buffer);
            } else {
                try (InputStream in = source.open()) {
                    in.transferTo(buffer);
                }
            }
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new CellJException(ErrorCode.FETCH_FAILED, "A body broke off: " + e, e);
        }
        return buffer.content.toByteArray();
    }

    private static final class Buffer extends OutputStream {
        private final ByteArrayOutputStream content = new ByteArrayOutputStream();

        @Override
        public void write(int b) {
            Payloads.checkSize(content.size() + 1L);
            content.write(b);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            Payloads.checkSize((long) content.size() + length);
            content.write(bytes, offset, length);
        }
    }
}
