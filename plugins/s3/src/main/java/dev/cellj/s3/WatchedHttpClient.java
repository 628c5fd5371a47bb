package dev.cellj.s3;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;

/** Tells the current {@link Attempt} whenever bytes move, and how to cut its connection. */
record WatchedHttpClient(SdkHttpClient http) implements SdkHttpClient {
    @Override
    public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
        Attempt<?> attempt = Attempt.current();
        HttpExecuteRequest.Builder watched = HttpExecuteRequest.builder().request(request.httpRequest());
        request.contentStreamProvider()
                .ifPresent(body -> watched.contentStreamProvider(() -> new Watched(body.newStream(), attempt)));
        ExecutableHttpRequest exchange = http.prepareRequest(watched.build());
        return new ExecutableHttpRequest() {
            @Override
            public HttpExecuteResponse call() throws IOException {
                attempt.beginExchange(exchange);
                HttpExecuteResponse response = exchange.call();
                attempt.noteProgress();
                return HttpExecuteResponse.builder()
                        .response(response.httpResponse())
                        .responseBody(response.responseBody()
                                .map(body -> AbortableInputStream.create(new Watched(body, attempt), body))
                                .orElse(null))
                        .build();
            }

            @Override
            public void abort() {
                exchange.abort();
            }
        };
    }

    @Override
    public String clientName() {
        return http.clientName();
    }

    @Override
    public void close() {
        http.close();
    }

    private static final class Watched extends FilterInputStream {
        private final Attempt<?> attempt;

        Watched(InputStream in, Attempt<?> attempt) {
            super(in);
            this.attempt = attempt;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = in.read(into, offset, length);
            attempt.noteProgress();
            return count;
        }
    }
}
