package dev.cellj.outbound;

import dev.cellj.api.Body;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Headers;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.spi.BodySource;
import dev.cellj.spi.Settings;
import dev.cellj.spi.socket.Network;
import dev.cellj.spi.socket.SocketEnd;
import dev.cellj.spi.time.Timekeeper;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Outbound {@code fetch} and WebSockets, on the JDK's HTTP client. Bodies stream both ways. Thread-safe. */
public final class Internet implements Network, AutoCloseable {
    static final Executor THREADS =
            task -> Thread.ofVirtual().inheritInheritableThreadLocals(false).start(task);

    /** They describe one connection, so a forwarded request must not bring its own. */
    private static final Set<String> CONNECTION_HEADERS = Set.of(
            "connection", "content-length", "expect", "host", "keep-alive", "te", "transfer-encoding", "upgrade");

    private final Duration timeout;
    private final Duration heartbeat;
    private final Timekeeper time;

    /** Guarded by this. Made at first use, since loading TLS would slow every start. */
    private @Nullable HttpClient client;

    public Internet(Settings settings, Timekeeper time) {
        this.time = time;
        heartbeat = Duration.ofMillis(settings.number("SOCKET_HEARTBEAT_MS", 30_000, 1, 86_400_000));
        timeout = Duration.ofSeconds(settings.number("FETCH_TIMEOUT_S", 120, 1, 86_400));
    }

    @Override
    public <X extends Exception> Response fetch(Request first) {
        Request request = first;
        for (int hops = 0; ; hops++) {
            URI uri = httpUri(request.url());
            BodySource sent = request.body().take();
            Response response = exchange(request, uri, sent);
            Optional<String> location = Redirects.locationOf(response);
            if (location.isEmpty() || request.redirect() == Request.Redirect.MANUAL) {
                return response;
            }
            response.body().take().discard();
            request = Redirects.follow(request, uri, sent, response.status(), location.get(), hops);
        }
    }

    @Override
    public void dial(Request request, SocketEnd end) {
        // The JDK takes only the ws spellings, and no fragment.
        URI http = httpUri(request.url().replaceFirst("(?i)^ws", "http").replaceFirst("(?s)#.*", ""));
        URI uri = URI.create(http.toString().replaceFirst("(?i)^http", "ws"));
        Inflow inflow = new Inflow(end, time, heartbeat);
        CompletableFuture<WebSocket> opening = handshake(request.headers()).buildAsync(uri, inflow);
        try {
            new Outflow(opening.get(), end, inflow, time, heartbeat).start();
        } catch (ExecutionException e) {
            throw failure(uri, Objects.requireNonNull(e.getCause()));
        } catch (InterruptedException e) {
            var _ = opening.thenAccept(WebSocket::abort);
            throw interrupted(uri, e);
        }
    }

    @Override
    public synchronized void close() {
        if (client != null) {
            client.shutdownNow();
        }
    }

    private Response exchange(Request request, URI uri, BodySource body) {
        HttpRequest.Builder builder = HttpRequest.newBuilder(uri)
                .timeout(timeout)
                // Without TLS the client would offer HTTP/2 through an Upgrade header, which many servers mishandle.
                .version(
                        uri.getScheme().equalsIgnoreCase("https")
                                ? HttpClient.Version.HTTP_2
                                : HttpClient.Version.HTTP_1_1)
                .method(request.method(), publisherOf(body));
        request.headers().forEach((name, value) -> {
            if (!CONNECTION_HEADERS.contains(name.toLowerCase(Locale.ROOT))) {
                builder.header(name, value);
            }
        });
        try {
            return toResponse(client().send(builder.build(), HttpResponse.BodyHandlers.ofInputStream()));
        } catch (IOException e) {
            throw failure(uri, e);
        } catch (InterruptedException e) {
            throw interrupted(uri, e);
        }
    }

    private WebSocket.Builder handshake(Headers headers) {
        WebSocket.Builder builder = client().newWebSocketBuilder().connectTimeout(timeout);
        headers.forEach((name, value) -> {
            String lower = name.toLowerCase(Locale.ROOT);
            if (!CONNECTION_HEADERS.contains(lower) && !lower.startsWith("sec-websocket-")) {
                builder.header(name, value);
            }
        });
        if (headers.has("Sec-WebSocket-Protocol")) {
            String[] offered =
                    String.join(",", headers.all("Sec-WebSocket-Protocol")).split("\\s*,\\s*", -1);
            builder.subprotocols(offered[0], Arrays.copyOfRange(offered, 1, offered.length));
        }
        return builder;
    }

    private CellJException failure(URI uri, Throwable cause) {
        String host = uri.getHost();
        return switch (cause) {
            case HttpTimeoutException _ ->
                new CellJException(
                        ErrorCode.TIMED_OUT,
                        "%s did not answer within %d s (CELLJ_FETCH_TIMEOUT_S).".formatted(host, timeout.toSeconds()),
                        cause);
            case WebSocketHandshakeException refusal ->
                new CellJException(
                        ErrorCode.FETCH_FAILED,
                        host + " answered " + refusal.getResponse().statusCode() + " instead of a valid upgrade.",
                        cause);
            default ->
                new CellJException(ErrorCode.FETCH_FAILED, "The request to " + host + " failed: " + cause, cause);
        };
    }

    private static CellJException interrupted(URI uri, InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new CellJException(
                ErrorCode.INTERRUPTED, "The request to " + uri.getHost() + " was interrupted.", cause);
    }

    private synchronized HttpClient client() {
        if (client == null) {
            client = HttpClient.newBuilder()
                    .followRedirects(HttpClient.Redirect.NEVER)
                    .executor(THREADS)
                    .build();
        }
        return client;
    }

    private static BodyPublisher publisherOf(BodySource body) {
        if (body.length() == 0) {
            return BodyPublishers.noBody();
        }
        if (body instanceof BodySource.Bytes(byte[] content)) {
            return BodyPublishers.ofByteArray(content);
        }
        BodyPublisher stream = BodyPublishers.ofInputStream(body::open);
        return body.length() > 0 ? BodyPublishers.fromPublisher(stream, body.length()) : stream;
    }

    private Response toResponse(HttpResponse<InputStream> answer) throws IOException {
        List<String> fields = new ArrayList<>();
        answer.headers().map().forEach((name, values) -> {
            // HTTP/2 gives the status as a pseudo-header.
            if (!name.startsWith(":")) {
                values.forEach(value -> fields.addAll(List.of(name, value)));
            }
        });
        try {
            boolean bodiless = answer.request().method().equals("HEAD") || answer.statusCode() == 304;
            long length = bodiless
                    ? 0
                    : answer.headers().firstValueAsLong("Content-Length").orElse(BodySource.UNKNOWN_LENGTH);
            return Response.of(
                    answer.statusCode(),
                    Headers.of(fields.toArray(String[]::new)),
                    Body.from(new BodySource.Stream(new ImpatientStream(answer.body(), timeout), length)));
        } catch (IllegalArgumentException e) {
            answer.body().close();
            throw new IOException("The response is malformed. " + e.getMessage(), e);
        }
    }

    /** Messages never quote the URL, whose query may hold credentials. */
    private static URI httpUri(String url) {
        try {
            URI uri = new URI(url);
            if (uri.getHost() != null
                    && uri.getScheme() != null
                    && uri.getScheme().matches("(?i)https?")) {
                return uri;
            }
        } catch (URISyntaxException e) {
            throw new CellJException(
                    ErrorCode.FETCH_FAILED,
                    "The URL is malformed: " + e.getReason() + " at index " + e.getIndex() + ".");
        }
        throw new CellJException(
                ErrorCode.FETCH_FAILED, "The URL must have a host, and be http or https (or ws or wss, for a socket).");
    }
}
