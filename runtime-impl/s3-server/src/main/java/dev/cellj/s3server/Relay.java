package dev.cellj.s3server;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpMessage;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.DefaultBHttpServerConnection;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.EntityTemplate;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.http.message.BasicClassicHttpResponse;
import org.jspecify.annotations.Nullable;

/** Serves one client's connection, over a connection of its own to the backend. */
final class Relay implements Closeable {
    private static final int SLICE_BYTES = 16 << 10;

    /** Less than S3Proxy's own limit. */
    private static final Duration BACKEND_IDLE_LIMIT = Duration.ofSeconds(10);

    private final DefaultBHttpServerConnection client = new DefaultBHttpServerConnection("http", Http1Config.DEFAULT);
    private final int backendPort;
    private final IntSupplier bytesPerSecond;
    private @Nullable DefaultBHttpClientConnection backend;
    private long backendUsedNanos;

    /** A rate of zero is no limit. */
    Relay(Socket socket, int backendPort, IntSupplier bytesPerSecond) throws IOException {
        socket.setTcpNoDelay(true);
        client.bind(socket);
        this.backendPort = backendPort;
        this.bytesPerSecond = bytesPerSecond;
    }

    void serve(Interceptor interceptor) throws IOException, HttpException {
        for (ClassicHttpRequest head = client.receiveRequestHeader();
                head != null;
                head = client.receiveRequestHeader()) {
            client.receiveRequestEntity(head);
            Request request = new Request(head.getMethod(), head.getPath(), headers(head), body(head.getEntity()));
            pace(request.body().length);
            Reply reply = interceptor.intercept(request, this::forward);
            if (!send(reply) && !request.method().equals("HEAD")) {
                return;
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (client) {
            if (backend != null) {
                backend.close();
            }
        }
    }

    private Reply forward(Request request) throws IOException {
        ClassicHttpRequest message = new BasicClassicHttpRequest(request.method(), null, request.target());
        request.headers().forEach(message::setHeader);
        message.setHeader("content-length", request.body().length);
        message.setEntity(new ByteArrayEntity(request.body(), null));
        DefaultBHttpClientConnection connection = connectedBackend();
        try {
            connection.sendRequestHeader(message);
            connection.sendRequestEntity(message);
            connection.flush();
            ClassicHttpResponse response = connection.receiveResponseHeader();
            if (!request.method().equals("HEAD") && response.getCode() != 204 && response.getCode() != 304) {
                connection.receiveResponseEntity(response);
            }
            Reply reply = new Reply(response.getCode(), headers(response), body(response.getEntity()));
            if (response.containsHeader("connection")) {
                connection.close();
            }
            backendUsedNanos = System.nanoTime();
            return reply.without("connection");
        } catch (HttpException e) {
            throw new IOException(e);
        }
    }

    private DefaultBHttpClientConnection connectedBackend() throws IOException {
        if (backend != null && System.nanoTime() - backendUsedNanos > BACKEND_IDLE_LIMIT.toNanos()) {
            backend.close();
        }
        if (backend == null || !backend.isOpen()) {
            Socket socket = new Socket(InetAddress.ofLiteral("127.0.0.1"), backendPort);
            socket.setTcpNoDelay(true);
            backend = new DefaultBHttpClientConnection(Http1Config.DEFAULT);
            backend.bind(socket);
        }
        return backend;
    }

    /** False if the body is shorter than the reply promises. */
    private boolean send(Reply reply) throws IOException, HttpException {
        byte[] body = reply.body();
        String length = Integer.toString(body.length);
        ClassicHttpResponse message = new BasicClassicHttpResponse(reply.status());
        message.setHeader("content-length", length);
        reply.headers().forEach(message::setHeader);
        message.setEntity(new EntityTemplate(body.length, null, null, out -> {
            for (int from = 0; from < body.length; from += SLICE_BYTES) {
                int count = Math.min(SLICE_BYTES, body.length - from);
                pace(count);
                out.write(body, from, count);
            }
        }));
        client.sendResponseHeader(message);
        client.sendResponseEntity(message);
        client.flush();
        return reply.headers().getOrDefault("content-length", length).equals(length);
    }

    private void pace(int sizeBytes) {
        int rate = bytesPerSecond.getAsInt();
        if (rate > 0) {
            LockSupport.parkNanos(Duration.ofSeconds(sizeBytes).dividedBy(rate).toNanos());
        }
    }

    private static Map<String, String> headers(HttpMessage message) {
        Map<String, String> headers = new HashMap<>();
        for (Header header : message.getHeaders()) {
            headers.put(header.getName().toLowerCase(Locale.ROOT), header.getValue());
        }
        headers.remove("transfer-encoding");
        return headers;
    }

    private static byte[] body(@Nullable HttpEntity entity) throws IOException {
        if (entity == null) {
            return new byte[0];
        }
        try (InputStream in = entity.getContent()) {
            return in.readAllBytes();
        }
    }
}
