package dev.cellj.outbound;

import dev.cellj.api.Body;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Headers;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.spi.BodySource;
import java.net.URI;
import java.util.Optional;
import java.util.Set;

/** The Fetch standard's rules for redirects. The JDK's client has one policy for all requests, and other rules. */
final class Redirects {
    private static final int HOP_LIMIT = 20;
    private static final Set<Integer> STATUSES = Set.of(301, 302, 303, 307, 308);

    private Redirects() {}

    static Optional<String> locationOf(Response response) {
        return STATUSES.contains(response.status()) ? response.headers().get("Location") : Optional.empty();
    }

    /** The request to send next. */
    static Request follow(Request request, URI from, BodySource sent, int status, String location, int hops) {
        if (request.redirect() == Request.Redirect.ERROR) {
            throw refusal(from, "and the request allows none");
        }
        if (hops == HOP_LIMIT) {
            throw refusal(from, "after " + HOP_LIMIT + " others");
        }
        URI to;
        try {
            // URI follows RFC 2396, under which a lone query would drop the last segment of the path.
            to = from.resolve(location.startsWith("?") ? from.getRawPath() + location : location);
        } catch (IllegalArgumentException e) {
            throw refusal(from, "to a malformed URL");
        }
        Headers headers = sameOrigin(from, to)
                ? request.headers()
                : request.headers()
                        .without("Authorization")
                        .without("Proxy-Authorization")
                        .without("Cookie");
        Request next = request.withUrl(to.toString()).withHeaders(headers);
        if (status == 303
                ? !request.method().equals("HEAD")
                : status < 303 && request.method().equals("POST")) {
            return next.withMethod("GET")
                    .withHeaders(headers.without("Content-Type").without("Content-Encoding"))
                    .withBody(Body.empty());
        }
        if (!(sent instanceof BodySource.Bytes)) {
            throw refusal(from, "that needs the streamed body again");
        }
        return next;
    }

    private static boolean sameOrigin(URI left, URI right) {
        return left.getScheme().equalsIgnoreCase(right.getScheme())
                && left.getHost().equalsIgnoreCase(right.getHost())
                && left.getPort() == right.getPort();
    }

    private static CellJException refusal(URI from, String why) {
        return new CellJException(ErrorCode.FETCH_FAILED, from.getHost() + " answered with a redirect " + why + ".");
    }
}
