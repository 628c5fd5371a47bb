package dev.cellj.r2;

import dev.cellj.api.Body;
import dev.cellj.api.Headers;
import dev.cellj.api.Response;
import dev.cellj.api.r2.R2Condition;
import dev.cellj.api.r2.R2Object;
import dev.cellj.api.web.ByteRange;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** Answers a request for an object, as its conditions and range ask. */
final class ObjectResponses {
    /** The JDK's RFC 1123 form writes the first nine days of a month with one digit, which HTTP forbids. */
    private static final DateTimeFormatter HTTP_DATE = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
            .withZone(ZoneOffset.UTC);

    private ObjectResponses() {}

    static Response of(R2Object object, Headers request, Function<ByteRange.Span, Body> content) {
        R2Condition condition = R2Condition.of(request);
        if (!condition.isAsExpected(object)) {
            return Response.status(412);
        }
        Headers headers = object.metadata()
                .headers()
                .with("Content-Type", object.metadata().contentType().orElse("application/octet-stream"))
                .plus("ETag", object.httpEtag())
                .plus("Last-Modified", HTTP_DATE.format(object.uploaded()))
                .plus("Accept-Ranges", "bytes")
                .plus("X-Content-Type-Options", "nosniff");
        if (!condition.holdsOf(Optional.of(object))) {
            return Response.of(304, headers, Body.empty());
        }
        return ByteRange.requested(request, object.httpEtag())
                .map(range -> range.within(object.size())
                        .map(span -> span.describe(Response.of(200, headers, content.apply(span)), object.size()))
                        .orElseGet(() -> ByteRange.unsatisfiable(object.size())))
                .orElseGet(() -> Response.of(200, headers, content.apply(new ByteRange.Span(0, object.size()))));
    }
}
