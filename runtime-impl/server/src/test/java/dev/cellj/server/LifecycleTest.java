package dev.cellj.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.Body;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Response;
import dev.cellj.fixtures.Eventually;
import dev.cellj.spi.Settings;
import java.io.IOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LifecycleTest extends ServerRig {
    private static final Handler OK = _ -> Response.text("ok");

    private final Semaphore entered = new Semaphore(0);
    private final Semaphore go = new Semaphore(0);
    private final Handler held = _ -> {
        entered.release();
        go.acquire();
        return Response.text("ok");
    };

    @Test
    void aTakenPortIsNamedWithItsRemedy() throws IOException {
        serve(OK);
        assertBadSetting(() -> start("127.0.0.1", front.port()), "port " + front.port(), "--port");
        assertThat(logged).isEmpty();
    }

    @Test
    void aBadAddressIsNamedWithItsRemedy() {
        assertBadSetting(() -> start("[no-address]", 0), "[no-address]", "127.0.0.1");
        assertBadSetting(() -> start("127.0.0.1", 70_000), "70000", "65535");
    }

    @Test
    void aBadBoundIsNamed() {
        Settings none = name -> Optional.of("0").filter(_ -> name.equals("MAX_CONNECTIONS"));
        assertBadSetting(() -> HttpOptions.of("127.0.0.1", 0, false, none), "CELLJ_MAX_CONNECTIONS");
    }

    @Test
    void connectionsPastTheLimitWaitUntilOneCloses() throws IOException {
        settings.put("MAX_CONNECTIONS", "1");
        Client first = serve(OK);
        first.get("/").response();
        Client second = connect().get("/");
        for (int i = 0; i < 200; i++) {
            first.get("/").response();
        }
        assertThat(second.socket().getInputStream().available()).isZero();
        first.close();
        assertThat(second.response()).endsWith("ok");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "GET / HTTP/1.1\nHo",
                "GET / HTTP/1.1\nHost: h\n\n",
                "POST / HTTP/1.1\nHost: h\nContent-Length: 5\n\nab",
                "POST / HTTP/1.1\nHost: h\nTransfer-Encoding: chunked\n\n5\nab"
            })
    void aClientThatFallsSilentLosesItsConnection(String sent) throws Exception {
        Client client = serve(request -> Response.text(request.body().text())).send(sent);
        assertThat(whileTimePasses(client::rest)).doesNotContain("ab");
        assertThat(logged).isEmpty();
    }

    @Test
    void aClientThatStopsReadingStallsItsProducerAndIsCutOff() throws Exception {
        CompletableFuture<Long> written = new CompletableFuture<>();
        Client client = serve(_ -> Response.of(Body.streaming(out -> {
            long bytes = 0;
            try {
                for (; bytes < 1L << 40; bytes += 1 << 16) {
                    out.write(new byte[1 << 16]);
                }
            } finally {
                written.complete(bytes);
            }
        })));
        client.get("/").head();
        assertThat(whileTimePasses(written::join)).isLessThan(100 << 20);
    }

    @Test
    void aSlowHandlerIsNotTakenForASlowClient() throws Exception {
        Client waiting = serve(held).get("/");
        entered.acquire();
        whileTimePasses(connect()::rest);
        whileTimePasses(connect()::rest);
        go.release();
        assertThat(waiting.response()).endsWith("ok");
    }

    @Test
    void closingEndsIdleConnectionsAndLetsRunningRequestsFinish() throws Exception {
        Client running = serve(held).get("/");
        entered.acquire();
        Client idle = connect();
        idle.get("/.well-known/cellj/health").response();
        CompletableFuture<Void> closing = CompletableFuture.runAsync(front::close);
        assertThat(idle.rest()).isEmpty();
        assertThat(closing).isNotDone();
        go.release();
        assertThat(running.rest()).contains("Connection: close").endsWith("ok");
        closing.join();
        assertThatThrownBy(this::connect).isInstanceOf(ConnectException.class);
        assertThat(logged).isEmpty();
        Eventually.await(
                "the server's threads have ended",
                () -> Thread.getAllStackTraces().keySet().stream()
                        .noneMatch(thread -> thread.getName().matches("cellj-http.*|server-.*-listener")));
    }

    @Test
    void closingDoesNotWaitForEverForAStuckHandler() throws Exception {
        settings.put("HTTP_STOP_TIMEOUT_MS", "1");
        Client stuck = serve(_ -> {
            entered.release();
            go.acquireUninterruptibly();
            return Response.text("ok");
        });
        stuck.get("/");
        entered.acquire();
        front.close();
        assertThat(stuck.rest()).isEmpty();
        go.release();
    }

    private <T> T whileTimePasses(Callable<T> wait) throws Exception {
        FutureTask<T> task = new FutureTask<>(wait);
        Thread.startVirtualThread(task);
        Eventually.await("the connection is cut", () -> {
            time.advance(Duration.ofSeconds(10));
            return task.isDone();
        });
        return task.get();
    }

    private static void start(String host, int port) {
        HttpFront.start(HttpOptions.of(host, port, false, Settings.DEFAULTS), OK)
                .close();
    }

    private static void assertBadSetting(ThrowingCallable call, String... phrases) {
        assertThatExceptionOfType(CellJException.class)
                .isThrownBy(call)
                .matches(e -> e.code() == ErrorCode.BAD_SETTING)
                .withMessageContainingAll(phrases);
    }
}
