package dev.cellj.outbound;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.cellj.api.Body;
import dev.cellj.api.CellJException;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.fixtures.ManualTime;
import dev.cellj.spi.BodyPipe;
import dev.cellj.spi.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class InternetTest {
    private final Internet internet = new Internet(Settings.DEFAULTS, new ManualTime());
    private final HttpServer home = server();
    private final HttpServer abroad = server();

    @AfterEach
    void stop() {
        internet.close();
        home.stop(0);
        abroad.stop(0);
    }

    @Test
    void streamsABodyOutAndBack() {
        Body body = Body.streaming(out -> out.write("hello".getBytes(UTF_8)));
        Response response =
                internet.fetch(Request.post(url(home, "/echo"), body).withHeader("Host", "elsewhere"));
        assertThat(response.body().text()).isEqualTo("POST null hello");
    }

    @Test
    void followsARedirectAsTheStatusSays() {
        assertThat(post("/go?303,/echo").body().text()).isEqualTo("GET secret ");
        assertThat(post("/go?302,/echo").body().text()).isEqualTo("GET secret ");
        assertThat(post("/go?307,/echo").body().text()).isEqualTo("POST secret data");
    }

    @Test
    void aRedirectToALoneQueryKeepsThePath() {
        Request next = Redirects.follow(
                Request.get("/"),
                URI.create("http://host/a/list?page=1"),
                Body.empty().take(),
                302,
                "?page=2",
                0);
        assertThat(next.url()).isEqualTo("http://host/a/list?page=2");
    }

    @Test
    void aBodyThatStallsIsGivenUp() {
        InputStream stalled = new ImpatientStream(new BodyPipe().reader(), Duration.ofMillis(1));
        assertThatThrownBy(stalled::read).hasMessageContaining("CELLJ_FETCH_TIMEOUT_S");
    }

    @Test
    void keepsCredentialsFromAnotherOrigin() {
        assertThat(post("/go?308," + url(abroad, "/echo")).body().text()).isEqualTo("POST null data");
    }

    @Test
    void returnsOrRefusesARedirectOnRequest() {
        Request request = Request.get(url(home, "/go?302,/echo"));
        assertThat(internet.fetch(request.withRedirect(Request.Redirect.MANUAL)).status())
                .isEqualTo(302);
        assertThatThrownBy(() -> internet.fetch(request.withRedirect(Request.Redirect.ERROR)))
                .hasMessageContaining("allows none");
    }

    @Test
    void endsARedirectLoop() {
        assertThatThrownBy(() -> internet.fetch(Request.get(url(home, "/loop"))))
                .hasMessageContaining("20 others");
    }

    @Test
    void neverSendsAStreamedBodyTwice() {
        Body body = Body.streaming(out -> out.write(1));
        assertThatThrownBy(() -> internet.fetch(Request.post(url(home, "/go?307,/echo"), body)))
                .hasMessageContaining("streamed body again");
    }

    @Test
    void refusesWhatIsNoHttpUrlWithoutQuotingIt() {
        for (String url : new String[] {"/relative?key=hush", "file:///hush", "http://a b/?key=hush"}) {
            assertThatThrownBy(() -> internet.fetch(Request.get(url)))
                    .isInstanceOf(CellJException.class)
                    .hasMessageNotContaining("hush");
        }
    }

    private Response post(String path) {
        return internet.fetch(Request.post(url(home, path), Body.of("data")).withHeader("Authorization", "secret"));
    }

    private static String url(HttpServer server, String path) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + path;
    }

    private static HttpServer server() {
        try {
            HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            server.createContext("/", exchange -> {
                try (exchange) {
                    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                    String query = exchange.getRequestURI().getQuery();
                    if (exchange.getRequestURI().getPath().equals("/echo")) {
                        String credentials = exchange.getRequestHeaders().getFirst("Authorization");
                        exchange.sendResponseHeaders(200, 0);
                        exchange.getResponseBody()
                                .write((exchange.getRequestMethod() + " " + credentials + " " + body).getBytes(UTF_8));
                    } else {
                        exchange.getResponseHeaders().add("Location", query == null ? "/loop" : query.substring(4));
                        exchange.sendResponseHeaders(query == null ? 302 : Integer.parseInt(query, 0, 3, 10), -1);
                    }
                }
            });
            server.start();
            return server;
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
