package dev.cellj.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.Body;
import dev.cellj.api.CellJException;
import dev.cellj.api.Response;
import dev.cellj.spi.BodySource;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequestTest extends ServerRig {
    private static final String POST = "POST / HTTP/1.1\nHost: h\n";
    private static final String CHUNKED = POST + "Transfer-Encoding: chunked\n\n";
    private static final Handler ECHO = request -> Response.text(request.body().text());

    @Test
    void theHandlerGetsTheUrlAndHeadersAsSentOnAVirtualThread() throws IOException {
        Client client = serve(request -> Response.text(request.method() + " " + request.url() + " "
                + request.headers().all("x-a") + " " + Thread.currentThread().isVirtual()));
        client.send("REPORT //a%2Fb/../c;p?q=%20+&&| HTTP/1.1\nHost: [::1]:80\nX-A: 1, 2\nx-a:\t3 \n\n");
        assertThat(client.response()).endsWith("REPORT http://[::1]:80//a%2Fb/../c;p?q=%20+&&| [1, 2, 3] true");
        assertThat(client.get("/\u00c3\u00bc").response()).endsWith("http://h/%C3%BC [] true");
        assertThat(client.get("https://other/x").response()).endsWith("GET https://other/x [] true");
    }

    @Test
    void onlyASmallBodyOfKnownLengthIsReadFirst() throws IOException {
        Client client = serve(request -> {
            BodySource source = request.body().take();
            return Response.text(
                    source.getClass().getSimpleName() + source.open().readAllBytes().length);
        });
        assertThat(client.send(POST + "Content-Length: 65536\n\n" + "x".repeat(65536))
                        .response())
                .endsWith("Bytes65536");
        assertThat(client.send(POST + "Content-Length: 65537\n\n" + "x".repeat(65537))
                        .response())
                .endsWith("Stream65537");
    }

    @Test
    void pipelinedRequestsKeepTheirOwnBodies() throws IOException {
        Client client = serve(ECHO);
        client.send(CHUNKED + "2;ext=1\nab\n1\nc\n0\nTrailing: x\n\n" + POST + "Content-Length: 1\n\nd\n");
        assertThat(client.response()).endsWith("\nabc");
        assertThat(client.response()).endsWith("\nd");
        assertThat(client.get("/").response()).startsWith("HTTP/1.1 200");
    }

    @Test
    void aRequestMayArriveAByteAtATime() throws IOException {
        Client client = serve(ECHO);
        for (char c : (CHUNKED + "2\nab\n0\n\n").replace("\n", "\r\n").toCharArray()) {
            client.sendRaw(String.valueOf(c));
        }
        assertThat(client.response()).endsWith("\nab");
    }

    @Test
    void aClientThatAsksIsToldToContinue() throws IOException {
        Client client = serve(ECHO).send(POST + "Expect: 100-continue\nContent-Length: 2\n\n");
        assertThat(client.head()).startsWith("HTTP/1.1 100");
        assertThat(client.send("ok").response()).endsWith("\nok");
    }

    @Test
    void aStreamedBodyCanBeReadOnceFromAnyThread() throws IOException {
        Client client = serve(request -> {
            String text = CompletableFuture.supplyAsync(request.body()::text).join();
            assertThatThrownBy(request.body()::text).isInstanceOf(IllegalStateException.class);
            return Response.text(text);
        });
        assertThat(client.send(CHUNKED + "2\nab\n0\n\n").response()).endsWith("\nab");
    }

    @Test
    void aHugeChunkIsPassedOnAsItArrives() throws IOException {
        Client client = serve(request -> Response.of(request.body()));
        assertThat(client.send(CHUNKED + "3fffffff\nstart").until("start")).startsWith("HTTP/1.1 200");
    }

    @Test
    void aLateReadThrowsAndLeavesTheNextRequestAlone() throws IOException {
        CompletableFuture<InputStream> kept = new CompletableFuture<>();
        Client client = serve(request -> {
            InputStream body = request.body().stream();
            return kept.complete(body) ? Response.text("" + body.readAllBytes().length) : Response.of(Body.of(body));
        });
        client.send(CHUNKED + "1\na\n0\n\n").response();
        client.send(POST + "Expect: 100-continue\nContent-Length: 4\n\nne").head();
        assertThatThrownBy(kept.join()::read).hasMessageContaining("until the response has been sent");
        assertThat(client.send("xt").until("0\r\n\r\n")).contains("next");
    }

    @Test
    void anUnreadBodyIsNeverTakenForARequest() throws IOException {
        CompletableFuture<CompletableFuture<String>> reading = new CompletableFuture<>();
        Client client = serve(request -> {
            reading.complete(CompletableFuture.supplyAsync(request.body()::text));
            return Response.status(202);
        });
        assertThat(client.send(POST + "Content-Length: 100000\n\n").response()).contains("202", "Connection: close");
        client.get("/").socket().shutdownOutput();
        assertThat(client.rest()).isEmpty();
        assertThatThrownBy(reading.join()::join).hasMessageContaining("could not be read");
    }

    @Test
    void aDeclaredOversizeIsRefusedBeforeItIsSent() throws IOException {
        Client client = serve(ECHO).send(POST + "Expect: 100-continue\nContent-Length: 1073741825\n\n");
        assertThat(client.response()).startsWith("HTTP/1.1 413").contains("BODY_TOO_LARGE", "1073741824 bytes");
    }

    @Test
    void theRefusalReachesAClientThatSendsEverythingFirst() throws IOException {
        settings.put("MAX_REQUEST_BODY_BYTES", "10");
        Client client = serve(ECHO).send(POST + "Content-Length: 20000000\n\n" + "x".repeat(20_000_000));
        assertThat(client.response()).startsWith("HTTP/1.1 413");
    }

    @Test
    void aChunkedBodyIsRefusedWhenItPassesTheLimit() throws IOException {
        settings.put("MAX_REQUEST_BODY_BYTES", "3");
        Client client = serve(request -> {
            try {
                return ECHO.answer(request);
            } catch (CellJException e) {
                throw new IllegalStateException("Wrapped on its way: " + e.code());
            }
        });
        assertThat(client.send(POST + "Content-Length: 3\n\nabc").response()).endsWith("abc");
        assertThat(client.send(CHUNKED + "2\nab\n1\nc\n0\n\n").response()).endsWith("abc");
        assertThat(client.send(CHUNKED + "2\nab\n2\ncd\n0\n\n").response()).contains("413", "BODY_TOO_LARGE");
    }

    @Test
    void aBodyThatBreaksOffIsNeverTakenForWhole() throws IOException {
        Client client = serve(ECHO).send(CHUNKED + "2\nab\n");
        client.socket().shutdownOutput();
        assertThat(client.response()).startsWith("HTTP/1.1 400").contains("broke off");
        assertThat(logged).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hello\n\n",
                "GET / HTTP/1.1\n\n",
                "GET x HTTP/1.1\nHost: h\n\n",
                "GET /\u0001 HTTP/1.1\nHost: h\n\n",
                "G(T / HTTP/1.1\nHost: h\n\n",
                "GET / HTTP/1.1\nHost: h/admin\n\n",
                POST + "Host: other\n\n",
                POST + "No colon\n\n",
                POST + "Name : value\n\n",
                POST + "A: b\n folded: c\n\n",
                POST + "A: b\rc\n\n",
                POST + "Content-Length: +1\n\na",
                POST + "Content-Length: 1\nContent-Length: 2\n\nab",
                POST + "Content-Length: 5\nTransfer-Encoding: chunked\n\n0\n\n",
                POST + "Transfer-Encoding: gzip\n\n",
                CHUNKED + "-1\n",
                CHUNKED + "ffffffffffffffffff\n",
                CHUNKED + "1\nabc\n0\n\n"
            })
    void aMalformedRequestIsRefusedAndEndsItsConnection(String request) throws IOException {
        assertThat(serve(ECHO).send(request).response())
                .startsWith("HTTP/1.1 400")
                .contains("CellJ-Error: BAD_REQUEST", "Connection: close");
        assertThat(connect().get("/").response()).startsWith("HTTP/1.1 200");
    }

    @Test
    void aHeadMayFillItsLimitButNotPassIt() throws IOException {
        settings.put("MAX_REQUEST_HEAD_BYTES", "1024");
        String start = "GET / HTTP/1.1\r\nHost: h\r\nA: ";
        String padding = "x".repeat(1024 - start.length() - 4);
        assertThat(serve(ECHO).sendRaw(start + padding + "\r\n\r\n").response()).startsWith("HTTP/1.1 200");
        assertThat(connect().sendRaw(start + padding + "x\r\n\r\n").response()).startsWith("HTTP/1.1 431");
        assertThat(connect().get("/" + "x".repeat(1024)).response()).startsWith("HTTP/1.1 414");
    }

    @Test
    void theJdksClientGetsALargeBodyBack() throws Exception {
        serve(request -> Response.of(Body.of(request.body().bytes())));
        byte[] content = new byte[3 << 20];
        new Random(1).nextBytes(content);
        try (HttpClient http = HttpClient.newHttpClient()) {
            HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + front.port()))
                    .POST(HttpRequest.BodyPublishers.ofByteArray(content))
                    .build();
            assertThat(http.send(request, HttpResponse.BodyHandlers.ofByteArray())
                            .body())
                    .isEqualTo(content);
        }
    }
}
