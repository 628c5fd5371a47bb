package dev.cellj.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An immutable HTTP request, whose {@link Body} can be read once. */
public final class Request {
    private final String method;
    private final String url;
    private final Headers headers;
    private final Body body;
    private final Redirect redirect;

    private Request(String method, String url, Headers headers, Body body, Redirect redirect) {
        if (!HttpSyntax.isToken(method)) {
            throw new IllegalArgumentException("'" + method + "' is no HTTP method.");
        }
        this.method = method;
        this.url = url;
        this.headers = headers;
        this.body = body.asPartOf(/* request= */ true);
        this.redirect = redirect;
    }

    /** A request to an absolute URL or, for a stub, to a path that starts with {@code /}. */
    public static Request of(String method, String url, Headers headers, Body body) {
        return new Request(method, url, headers, body, Redirect.FOLLOW);
    }

    public static Request get(String url) {
        return of("GET", url, Headers.of(), Body.empty());
    }

    public static Request post(String url, Body body) {
        return of("POST", url, Headers.of(), body);
    }

    /** A POST of the value as JSON. */
    public static Request postJson(String url, @Nullable Object value) {
        return post(url, Body.ofJson(value)).withHeader("Content-Type", "application/json");
    }

    public static Request put(String url, Body body) {
        return of("PUT", url, Headers.of(), body);
    }

    public static Request delete(String url) {
        return of("DELETE", url, Headers.of(), Body.empty());
    }

    public String method() {
        return method;
    }

    /** The whole URL, still percent-encoded. */
    public String url() {
        return url;
    }

    /** The URL's path, still percent-encoded, so that an encoded slash stays apart from a real one. */
    public String path() {
        int end = endOfPath();
        int authority = url.startsWith("/") ? -1 : url.indexOf("://", 0, end);
        int start = authority < 0 ? 0 : url.indexOf('/', authority + 3, end);
        return start < 0 || start == end ? "/" : url.substring(start, end);
    }

    /** The first value of a query parameter, decoded. Throws {@link ErrorCode#BAD_REQUEST} for a malformed escape. */
    public Optional<String> query(String name) {
        List<String> values = queryAll(name);
        return values.isEmpty() ? Optional.empty() : Optional.of(values.getFirst());
    }

    /** Every value of a query parameter, decoded. */
    public List<String> queryAll(String name) {
        List<String> values = new ArrayList<>(1);
        int end = endOfQuery();
        UrlEncoding.forEachField(url.substring(Math.min(endOfPath() + 1, end), end), (field, value) -> {
            if (UrlEncoding.decodeField(field).equals(name)) {
                values.add(UrlEncoding.decodeField(value));
            }
        });
        return values;
    }

    public Headers headers() {
        return headers;
    }

    public Body body() {
        return body;
    }

    /** What {@link ExecutionContext#fetch} does with a redirect. */
    public Redirect redirect() {
        return redirect;
    }

    public Request withMethod(String method) {
        return new Request(method, url, headers, body, redirect);
    }

    public Request withUrl(String url) {
        return new Request(method, url, headers, body, redirect);
    }

    /** This request, with the value replacing all others of that header. */
    public Request withHeader(String name, String value) {
        return withHeaders(headers.with(name, value));
    }

    public Request withHeaders(Headers headers) {
        return new Request(method, url, headers, body, redirect);
    }

    public Request withBody(Body body) {
        return new Request(method, url, headers, body, redirect);
    }

    public Request withRedirect(Redirect redirect) {
        return new Request(method, url, headers, body, redirect);
    }

    /** The method and path, without the query, which may hold credentials. */
    @Override
    public String toString() {
        return method + " " + path();
    }

    private int endOfQuery() {
        return indexOrEnd('#', url.length());
    }

    private int endOfPath() {
        return indexOrEnd('?', endOfQuery());
    }

    private int indexOrEnd(char c, int end) {
        int at = url.indexOf(c, 0, end);
        return at < 0 ? end : at;
    }

    /** What to do with a redirect. */
    public enum Redirect {
        /** Go there, up to 20 times. Credentials are not passed to another origin. */
        FOLLOW,
        /** Return it as the response. */
        MANUAL,
        /** Throw {@link ErrorCode#FETCH_FAILED}. */
        ERROR
    }
}
