package dev.cellj.core;

import static dev.cellj.core.TestNode.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.AlarmInfo;
import dev.cellj.api.Body;
import dev.cellj.api.Cell;
import dev.cellj.api.Env;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Fetcher;
import dev.cellj.api.RemoteError;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.TypeOf;
import dev.cellj.spi.BodyPipe;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class StubTest extends OnNode {
    record Item(String name, int count) {}

    /** The same item, as another program declares it. */
    record Label(String name) {}

    interface Shelf<T> {
        List<T> add(List<T> items);
    }

    interface Shop extends Shelf<Item> {
        void fail(boolean checked) throws IOException;

        int keep(Object anything);

        Object leak();

        int descend();
    }

    interface Stranger {
        List<Label> add(List<Item> items);

        void secret();

        void alarm(AlarmInfo info);

        void fail(boolean checked);
    }

    static final class ShopCell implements Cell, Shop {
        private final List<Item> shelf = new ArrayList<>();
        private final Env env;
        private int kept;

        ShopCell(Env env) {
            this.env = env;
        }

        @Override
        public List<Item> add(List<Item> items) {
            shelf.addAll(items);
            return shelf;
        }

        @Override
        public void fail(boolean checked) throws IOException {
            if (checked) {
                throw new FileNotFoundException("no such shelf");
            }
            throw new IllegalStateException("closed");
        }

        @Override
        public int keep(Object anything) {
            return ++kept;
        }

        @Override
        public Object leak() {
            return this;
        }

        @Override
        public int descend() {
            return env.cells("SHOP", Shop.class).getByName("a").descend();
        }

        public void secret() {
            shelf.clear();
        }
    }

    interface Overloaded {
        void add(String item);

        void add(long item);
    }

    static final class OverloadedCell implements Cell, Overloaded {
        @Override
        public void add(String item) {}

        @Override
        public void add(long item) {}
    }

    record Needy(String colour) implements Cell {}

    @Test
    void argumentsAndResultsAreCopies() {
        Shop shop = stub(Shop.class);
        List<Item> first = shop.add(new ArrayList<>(List.of(new Item("tea", 1))));
        shop.add(List.of(new Item("jam", 2)));
        assertThat(first).containsExactly(new Item("tea", 1));
    }

    @Test
    void valuesAreReadIntoTheCallersOwnTypes() {
        assertThat(stub(Stranger.class).add(List.of(new Item("tea", 1)))).containsExactly(new Label("tea"));
        Shelf<Label> shelf =
                node.env().cells("SHOP", new TypeOf<Shelf<Label>>() {}).getByName("a");
        assertThat(shelf.add(List.of())).containsExactly(new Label("tea"));
    }

    @Test
    void onlyTheMethodsOfTheCellsInterfacesCanBeCalled() {
        Stranger stranger = stub(Stranger.class);
        assertThat(failureOf(stranger::secret)).isEqualTo(ErrorCode.UNKNOWN_METHOD);
        assertThatThrownBy(() -> stranger.alarm(new AlarmInfo(Optional.empty(), Instant.EPOCH, 0)))
                .hasMessageContaining("no method alarm");
    }

    @Test
    void anErrorIsRebuiltOnlyIfTheCallerDeclaresIt() {
        assertThatThrownBy(() -> stub(Shop.class).fail(true))
                .isExactlyInstanceOf(IOException.class)
                .hasMessage("no such shelf");
        assertThatThrownBy(() -> stub(Stranger.class).fail(true))
                .isInstanceOfSatisfying(
                        RemoteError.class, e -> assertThat(e.typeName()).isEqualTo("java.io.FileNotFoundException"))
                .hasMessage("no such shelf")
                .hasStackTraceContaining("ShopCell.fail");
    }

    @Test
    void aLiveObjectIsRefusedAtItsSender() {
        Shop shop = stub(Shop.class);
        Runnable callback = () -> {};
        assertThat(failureOf(() -> shop.keep(callback))).isEqualTo(ErrorCode.UNSTORABLE_VALUE);
        assertThat(failureOf(() -> shop.keep(shop))).isEqualTo(ErrorCode.UNSTORABLE_VALUE);
        assertThat(failureOf(() -> shop.keep(new byte[(32 << 20) + 1]))).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
        assertThat(failureOf(shop::leak)).isEqualTo(ErrorCode.UNSTORABLE_VALUE);
        assertThat(shop.keep(null)).isEqualTo(1);
    }

    @Test
    void endlessRecursionThroughStubsIsStopped() {
        assertThatThrownBy(() -> stub(Shop.class).descend()).hasMessageContaining("256 calls deep");
    }

    @Test
    void stubsOfOneCellAreEqual() {
        var shops = node.deploy(Map.of("SHOP", ShopCell.class)).cells("SHOP", Shop.class);
        assertThat(shops.getByName("a")).isEqualTo(shops.getByName("a")).isNotEqualTo(shops.getByName("b"));
    }

    @Test
    void aCellWithNoFetchHandlerAnswers404() {
        assertThat(stub(Fetcher.class).fetch(Request.get("/")).status()).isEqualTo(404);
    }

    @Test
    void readingABodyThatIsStillArrivingGivesUpTheTurn() throws IOException {
        BodyPipe upload = new BodyPipe();
        var echo = TestNode.inBackground(() ->
                Puppet.fetch(node.env(), "a", Request.post("/", Body.of(upload.reader())), cell -> {
                    Body body = cell.request.body();
                    String text = body.text();
                    assertThatThrownBy(body::text).hasMessageContaining("already been read");
                    return Response.text(text);
                }));
        assertThat(number("a", "n")).isZero();
        upload.writer().write('x');
        upload.end(null);
        assertThat(echo.join().body().text()).isEqualTo("x");
    }

    @Test
    void aReturnedStreamThatBlocksDoesNotHoldTheTurn() {
        BodyPipe feed = new BodyPipe();
        Response response = Puppet.fetch(node.env(), "a", Request.get("/"), _ -> Response.of(Body.of(feed.reader())));
        node.tell("a", _ -> {
            feed.writer().write('x');
            feed.end(null);
        });
        assertThat(response.body().text()).isEqualTo("x");
    }

    @Test
    void aMalformedResponseIsNotBlamedOnTheClient() {
        assertThat(failureOf(() -> Response.text("{").body().json(Item.class))).isEqualTo(ErrorCode.VALUE_MISMATCH);
    }

    @Test
    void aMalformedBodyStaysTheClientsFault() {
        Request request = Request.post("/", Body.of("{"));
        assertThat(failureOf(() -> Puppet.fetch(
                        node.env(),
                        "a",
                        request,
                        cell -> Response.json(cell.request.body().json(Item.class)))))
                .isEqualTo(ErrorCode.BAD_REQUEST);
    }

    @Test
    void aClassThatBreaksARuleIsRefusedAtDeploy() {
        assertThatThrownBy(() -> node.deploy(Map.of("X", OverloadedCell.class)))
                .hasMessageContaining("two methods add");
        assertThatThrownBy(() -> node.deploy(Map.of("X", Needy.class))).hasMessageContaining("[CellContext, Env]");
    }

    private <T> T stub(Class<T> type) {
        return node.deploy(Map.of("SHOP", ShopCell.class)).cells("SHOP", type).getByName("a");
    }
}
