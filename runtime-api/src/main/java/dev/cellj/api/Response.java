package dev.cellj.api;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An immutable HTTP response, whose {@link Body} can be read once. */
public final class Response {
    private static final int SWITCHING_PROTOCOLS = 101;
    private static final Headers TEXT = Headers.of("Content-Type", "text/plain; charset=utf-8");
    private static final Headers HTML = Headers.of("Content-Type", "text/html; charset=utf-8");
    private static final Headers JSON = Headers.of("Content-Type", "application/json");

    private final int status;
    private final Headers headers;
    private final Body body;
    private final @Nullable WebSocket webSocket;

    private Response(int status, Headers headers, Body body, @Nullable WebSocket webSocket) {
        if (webSocket == null ? status < 200 || status > 599 : status != SWITCHING_PROTOCOLS) {
            throw new IllegalArgumentException(
                    "A status must be from 200 to 599, or 101 for an upgrade, not " + status + ".");
        }
        this.status = status;
        this.headers = headers;
        this.body = body.asPartOf(/* request= */ false);
        this.webSocket = webSocket;
    }

    public static Response of(int status, Headers headers, Body body) {
        return new Response(status, headers, body, null);
    }

    /** Status 200 with the body, and no content type. */
    public static Response of(Body body) {
        return of(200, Headers.of(), body);
    }

    /** The status with no body. */
    public static Response status(int status) {
        return of(status, Headers.of(), Body.empty());
    }

    public static Response text(String text) {
        return of(200, TEXT, Body.of(text));
    }

    /** A page, sent as it is: escape any user's text in it. */
    public static Response html(String html) {
        return of(200, HTML, Body.of(html));
    }

    public static Response json(@Nullable Object value) {
        return of(200, JSON, Body.ofJson(value));
    }

    /** Status 302; change it with {@link #withStatus}. */
    public static Response redirect(String location) {
        return status(302).withHeader("Location", location);
    }

    /** Completes a WebSocket upgrade with an accepted socket. */
    public static Response upgrade(WebSocket socket) {
        return new Response(SWITCHING_PROTOCOLS, Headers.of(), Body.empty(), socket);
    }

    public int status() {
        return status;
    }

    /** Whether the status is from 200 to 299. */
    public boolean ok() {
        return status / 100 == 2;
    }

    public Headers headers() {
        return headers;
    }

    public Body body() {
        return body;
    }

    /** The socket of an upgrade. */
    public Optional<WebSocket> webSocket() {
        return Optional.ofNullable(webSocket);
    }

    public Response withStatus(int status) {
        return new Response(status, headers, body, webSocket);
    }

    /** This response, with the value replacing all others of that header. */
    public Response withHeader(String name, String value) {
        return withHeaders(headers.with(name, value));
    }

    public Response withHeaders(Headers headers) {
        return new Response(status, headers, body, webSocket);
    }

    public Response withBody(Body body) {
        return new Response(status, headers, body, webSocket);
    }

    @Override
    public String toString() {
        return "Response " + status;
    }
}
