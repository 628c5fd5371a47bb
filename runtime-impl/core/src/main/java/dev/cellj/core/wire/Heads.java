package dev.cellj.core.wire;

import dev.cellj.api.Body;
import dev.cellj.api.Headers;
import dev.cellj.api.Request;
import dev.cellj.spi.BodySource;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The first message of a request or response: all of it, unless its body is streamed. */
public final class Heads {
    private static final int INLINE_LIMIT_BYTES = 256 << 10;

    private Heads() {}

    /** Reads nothing of a streamed body. */
    public static Outgoing writeRequest(Outgoing out, Request request, BodySource body) {
        out.text(request.method()).text(request.url()).text(request.redirect().name());
        return writeBody(writeHeaders(out, request.headers()), body);
    }

    static Request readRequest(Incoming in, Supplier<InputStream> streamed) {
        String method = in.text();
        String url = in.text();
        Request.Redirect redirect = Request.Redirect.valueOf(in.text());
        return Request.of(method, url, readHeaders(in), readBody(in, streamed)).withRedirect(redirect);
    }

    static boolean isStreamed(BodySource body) {
        return body.length() != 0 && !(body instanceof BodySource.Bytes && body.length() <= INLINE_LIMIT_BYTES);
    }

    static Outgoing writeHeaders(Outgoing out, Headers headers) {
        List<String> fields = new ArrayList<>();
        headers.forEach((name, value) -> {
            fields.add(name);
            fields.add(value);
        });
        return out.list(fields, out::text);
    }

    static Headers readHeaders(Incoming in) {
        return Headers.of(in.list(in::text).toArray(String[]::new));
    }

    static Outgoing writeBody(Outgoing out, BodySource body) {
        if (isStreamed(body)) {
            return out.flag(true).number(body.length());
        }
        body.discard();
        return out.flag(false).bytes(body instanceof BodySource.Bytes(byte[] content) ? content : new byte[0]);
    }

    static Body readBody(Incoming in, Supplier<InputStream> streamed) {
        return Body.from(
                in.flag() ? new BodySource.Stream(streamed.get(), in.number()) : new BodySource.Bytes(in.bytes()));
    }
}
