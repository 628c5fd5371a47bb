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
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Outbound {@code fetch}, on the JDK's HTTP client. Bodies stream both ways. Thread-safe. */
public final class Internet implements Network, AutoCloseable {
    /** They describe one connection, so a forwarded request must not bring its own. */
    private static final Set<String> CONNECTION_HEADERS = Set.of(
            "connection", "content-length", "expect", "host", "keep-alive", "te", "transfer-encoding", "upgrade");

    private final Duration timeout;

    /** Guarded by this. Made at first use, since loading TLS would slow every start. */
    private @Nullable HttpClient client;

    public Internet(Settings settings) {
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
        } catch (HttpTimeoutException e) {
            throw new CellJException(
                    ErrorCode.TIMED_OUT,
                    "%s did not answer within %d s (CELLJ_FETCH_TIMEOUT_S)."
                            .formatted(uri.getHost(), timeout.toSeconds()),
                    e);
        } catch (IOException e) {
            throw new CellJException(ErrorCode.FETCH_FAILED, "The request to " + uri.getHost() + " failed: " + e, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CellJException(ErrorCode.INTERRUPTED, "The request to " + uri.getHost() + " was interrupted.", e);
        }
    }

    private synchronized HttpClient client() {
        if (client == null) {
            client = HttpClient.newBuilder()
                    .followRedirects(HttpClient.Redirect.NEVER)
                    .executor(Executors.newThreadPerTaskExecutor(Thread.ofVirtual()
                            .inheritInheritableThreadLocals(false)
                            .factory()))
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
        throw new CellJException(ErrorCode.FETCH_FAILED, "fetch needs an absolute http or https URL with a host.");
    }

    @Override
    public void dial(Request request, dev.cellj.spi.socket.SocketEnd end) {
        throw new UnsupportedOperationException("UNFINISHED");
    }
}
