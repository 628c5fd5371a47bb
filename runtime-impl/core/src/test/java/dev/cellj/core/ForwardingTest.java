package dev.cellj.core;

import static dev.cellj.core.TestNode.failureOf;
import static dev.cellj.core.TestNode.inBackground;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.cellj.api.Body;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.EventStream;
import dev.cellj.api.Fetcher;
import dev.cellj.api.RemoteError;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.core.route.NotHereException;
import dev.cellj.core.route.PeerFetch;
import dev.cellj.core.turn.Waits;
import dev.cellj.spi.fleet.Residents.Manner;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ForwardingTest extends OnFleet {
    @Test
    void aCallRunsOnTheOwnerWhichIsLookedUpOnce() {
        assertThat(other.node.ask("a", OnFleet::increment)).isEqualTo(1);
        assertThat(owner.node.ask("a", OnFleet::increment)).isEqualTo(2);
        assertThat(other.node.ask("a", OnFleet::increment)).isEqualTo(3);

        assertThat(other.acquisitions).hasValue(1);
        assertThat(other.residents().count()).isZero();
        assertThat(owner.residents().count()).isOne();
    }

    @Test
    void aNodeThatIsFullOfBusyCellsStillForwards() {
        TestNode full = fleet.start(Map.of("MAX_RESIDENT_CELLS", "1")).node;
        var _ = full.start("busy", _ -> meetTest());
        reached.join();

        assertThat(full.ask("a", OnFleet::increment)).isEqualTo(1);
        assertThat(failureOf(() -> full.ask("new", OnFleet::increment))).isEqualTo(ErrorCode.OVERLOADED);
    }

    @Test
    void namesAndCallDepthCross() {
        other.give("unwritten", owner, Manner.SOON).join();

        String seen = other.node.ask(
                "b", cell -> Puppet.ask(cell.env, "unwritten", far -> far.nameInConstructor + Waits.callDepth()));

        assertThat(seen).isEqualTo("unwritten2");
        assertThat(owner.residents().count()).isEqualTo(2);
    }

    @Test
    void errorsKeepTheirTypeAndStack() {
        assertThatExceptionOfType(RemoteError.class)
                .isThrownBy(() -> other.node.tell("a", _ -> Integer.parseInt("é")))
                .withMessageContaining("é")
                .withStackTraceContaining("java.lang.Integer.parseInt")
                .matches(error -> error.typeName().equals(NumberFormatException.class.getName()));
        assertThat(failureOf(() -> other.node.tell("a", cell -> cell.ctx.abort("enough"))))
                .isEqualTo(ErrorCode.CELL_RESET);
    }

    @Test
    void aFetchKeepsItsHeadAndBody() {
        Request request = Request.post("http://cell/path?q=1", Body.of("ping")).withHeader("Colour", "red");

        Response response = fetchFromOther(
                request,
                cell -> Response.text(String.join(
                                " ",
                                cell.request.method(),
                                cell.request.url(),
                                cell.request.headers().get("Colour").orElseThrow(),
                                cell.request.body().text()))
                        .withStatus(418));

        assertThat(response.status()).isEqualTo(418);
        assertThat(response.headers().get("Content-Type")).hasValue("text/plain; charset=utf-8");
        assertThat(response.body().text()).isEqualTo("POST http://cell/path?q=1 red ping");
    }

    @Test
    void aStreamedBodySurvivesAWrongFirstAddressAndIsEchoed() {
        other.node.ask("a", OnFleet::increment);
        owner.give("a", fleet.start(Map.of()), Manner.SOON).join();
        byte[] content = new byte[5 << 20];
        new Random(1).nextBytes(content);
        Request upload = Request.post("http://cell/", Body.of(new ByteArrayInputStream(content)));

        Response echo = fetchFromOther(upload, cell -> Response.of(cell.request.body()));

        assertThat(echo.body().bytes()).isEqualTo(content);
    }

    @Test
    void aBodyThatLosesItsNodeIsBrokenRatherThanShort() throws IOException {
        Body endless = Body.streaming(out -> {
            while (true) {
                out.write(new byte[1024]);
            }
        });
        InputStream body = fetchFromOther(GET, _ -> Response.of(endless)).body().stream();
        assertThat(body.readNBytes(10)).hasSize(10);

        fleet.network.kill(owner.transport);

        assertThatIOException().isThrownBy(body::readAllBytes);
    }

    @Test
    void aRequestBodyThatIsTooLargeSaysSo() {
        InputStream refused = new InputStream() {
            @Override
            public int read() {
                return read(new byte[1], 0, 1);
            }

            @Override
            public int read(byte[] into, int offset, int length) {
                throw new CellJException(ErrorCode.BODY_TOO_LARGE, "Too large.");
            }
        };
        Request upload = Request.post("http://cell/", Body.of(refused));

        assertThat(failureOf(() -> fetchFromOther(
                        upload, cell -> Response.text(cell.request.body().text()))))
                .isEqualTo(ErrorCode.BODY_TOO_LARGE);
    }

    @Test
    void anEventStreamEndsWhenItsReaderGoes() throws IOException {
        Response events = fetchFromOther(GET, cell -> {
            EventStream stream = cell.ctx.eventStream(() -> reached.complete(true));
            stream.send("hi");
            return stream.response();
        });

        try (InputStream body = events.body().stream()) {
            assertThat(new String(body.readNBytes(8), UTF_8)).isEqualTo("data: hi");
        }

        assertThat(reached.join()).isTrue();
    }

    @Test
    void aSocketCarriesFramesAndCloseCodesBothWays() throws InterruptedException {
        Puppet.onMessage = (_, socket, message) -> {
            socket.send(message + "!");
            socket.close(4001, "done");
        };
        Peer client = connectFromOther();

        client.say("hello");

        assertThat(client.hear()).isEqualTo("hello!");
        assertThat(client.hear()).isEqualTo("close 4001 done");
        client.end.ended(4002, "", true, null);
        assertThat(Puppet.socketEvents.take()).isEqualTo("close 4002 true");
    }

    @Test
    void aSocketWhoseOwnerDiesClosesWith1012() {
        Peer client = connectFromOther();

        fleet.network.kill(owner.transport);

        assertThat(client.hear()).startsWith("close 1012");
    }

    @Test
    void aDeletionGoesToTheOwner() {
        owner.node.ask("a", OnFleet::increment);

        other.node.env().cells("PUPPET", Strings.class).delete(other.node.idOf("a"));

        assertThat(owner.node.ask("a", OnFleet::increment)).isEqualTo(1);
    }

    @Test
    void anOperatorIsToldWhoOwnsTheCell() {
        CellAdmin admin = other.node.admin();

        assertThatExceptionOfType(NotHereException.class)
                .isThrownBy(() -> admin.use(other.node.keyOf("a"), _ -> true))
                .matches(refusal -> refusal.peer().equals(owner.self));
        assertThatExceptionOfType(NotHereException.class).isThrownBy(() -> admin.delete(other.node.keyOf("a")));
    }

    @Test
    void callersOnOtherNodesSeeWhatAnOperatorWroteAndEvictedOnTheOwner() {
        other.node.ask("a", OnFleet::increment);
        int constructed = Puppet.constructed.get();

        owner.node.admin().use(owner.node.keyOf("a"), storage -> {
            storage.put("n", 41L);
            return true;
        });
        owner.node.evict("a");

        assertThat(other.node.ask("a", OnFleet::increment)).isEqualTo(42);
        assertThat(Puppet.constructed).hasValue(constructed + 1);
    }

    @Test
    void peersFetchFromEachOther() {
        PeerFetch.serve(owner.transport, "shout", new Fetcher() {
            @Override
            public <X extends Exception> Response fetch(Request request) {
                return Response.text(request.body().text() + "!");
            }
        });
        Request request = Request.post("/", Body.streaming(out -> out.write('a')));

        assertThat(PeerFetch.fetch(other.transport, owner.self, "shout", request)
                        .body()
                        .text())
                .isEqualTo("a!");
        assertThat(failureOf(inBackground(() -> PeerFetch.fetch(other.transport, owner.self, "absent", GET))))
                .isEqualTo(ErrorCode.UNAVAILABLE);
    }
}
