package dev.cellj.assets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.api.Body;
import dev.cellj.api.Cell;
import dev.cellj.api.Env;
import dev.cellj.api.Fetcher;
import dev.cellj.api.Headers;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.spi.binding.WorkerFiles;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServingTest extends SiteFixture {
    private static final String ETAG_OF_ABC = "\"ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad\"";
    private static final int LARGEST_HELD = 256 << 10;

    @Test
    void aFileIsTaggedWithItsHashAndRevalidated() throws IOException {
        write("a.txt", "abc");
        deployAlone();

        Headers headers = fetch("/a.txt").headers();
        assertThat(headers.get("ETag")).contains(ETAG_OF_ABC);
        assertThat(headers.get("Cache-Control")).contains("public, max-age=0, must-revalidate");
        assertThat(headers.get("Last-Modified")).isEmpty();
        assertThat(get("/a.txt", "If-None-Match", "\"x\", W/" + ETAG_OF_ABC)).isEqualTo("304");
        assertThat(fetch("/a.txt", "If-None-Match", ETAG_OF_ABC).headers().get("ETag"))
                .contains(ETAG_OF_ABC);

        write("a.txt", "new");
        deployAlone();
        assertThat(get("/a.txt", "If-None-Match", ETAG_OF_ABC)).isEqualTo("200 new");
    }

    @Test
    void oneRangeIsHonouredIfTheFileIsTheSame() throws IOException {
        write("a.txt", "abc");
        write("empty", "");
        deployAlone();

        assertThat(get("/a.txt", "Range", "bytes=1-")).isEqualTo("206 bc");
        assertThat(fetch("/a.txt", "Range", "bytes=-1").headers().get("Content-Range"))
                .contains("bytes 2-2/3");
        assertThat(get("/a.txt", "Range", "bytes=0-0", "If-Range", ETAG_OF_ABC)).isEqualTo("206 a");
        assertThat(get("/a.txt", "Range", "bytes=0-0", "If-Range", "\"old\"")).isEqualTo("200 abc");
        assertThat(get("/a.txt", "Range", "bytes=0-0,2-2")).isEqualTo("200 abc");
        assertThat(get("/a.txt", "Range", "bytes=3-")).isEqualTo("416");
        assertThat(get("/empty")).isEqualTo("200");
    }

    @Test
    void headTellsTheLengthAndSendsNothing() throws IOException {
        write("a.txt", "abc");
        deployAlone();

        Response response =
                entrance.fetch(request("/a.txt", "Range", "bytes=0-0").withMethod("HEAD"));
        assertThat(response.status()).isEqualTo(200);
        assertThat(response.headers().get("Content-Length")).contains("3");
        assertThat(response.body().bytes()).isEmpty();
    }

    @Test
    void theExtensionDecidesTheType() throws IOException {
        Map<String, String> types = Map.of(
                "a.css", "text/css; charset=utf-8",
                "a.min.MJS", "text/javascript; charset=utf-8",
                "a.png", "image/png",
                "a.woff2", "font/woff2",
                "a.unheard", "none",
                "a.css/css", "none");
        types.keySet().forEach(this::put);
        deployAlone();

        types.forEach((name, type) -> assertThat(
                        fetch("/" + name).headers().get("Content-Type").orElse("none"))
                .isEqualTo(type));
    }

    @ParameterizedTest
    @ValueSource(ints = {LARGEST_HELD, LARGEST_HELD + 1, 1 << 20})
    void filesOfAnySizeComeWholeOrInPartWithTheirLength(int size) throws IOException {
        byte[] content = new byte[size];
        new Random(size).nextBytes(content);
        files.put("public/big", content);
        for (boolean throughBinding : List.of(false, true)) {
            deployWithWorker("'run_worker_first': " + throughBinding);

            Body whole = entrance.fetch(forwarded(request("/big"))).body();
            assertThat(whole.length()).isEqualTo(size);
            assertThat(whole.bytes()).isEqualTo(content);
            Body part = entrance.fetch(forwarded(request("/big", "Range", "bytes=70000-199999")))
                    .body();
            assertThat(part.length()).isEqualTo(130_000);
            assertThat(part.bytes()).isEqualTo(Arrays.copyOfRange(content, 70_000, 200_000));
        }
    }

    @Test
    void onlySmallFilesWithinTheBudgetAreHeldAndAnUnreadableOneNeverReachesTheWorker() throws IOException {
        byte[] small = new byte[LARGEST_HELD];
        IntStream.rangeClosed(100, 228).forEach(i -> files.put("public/" + i, small));
        files.put("public/0", new byte[LARGEST_HELD + 1]);
        WorkerFiles archive = archive();
        AtomicBoolean broken = new AtomicBoolean();
        deployWithWorker(new WorkerFiles() {
            @Override
            public Set<String> names() {
                return archive.names();
            }

            @Override
            public InputStream open(String name) throws IOException {
                return (broken.get() ? NONE : archive).open(name);
            }
        });
        broken.set(true);

        assertThat(Stream.of("/0", "/100", "/227", "/228")
                        .map(path -> fetch(path).status()))
                .containsExactly(502, 200, 200, 502);
    }

    @Test
    void aCellReadsAssetsThroughTheBinding() throws IOException {
        write("big.txt", "a".repeat(1 << 20));
        Env env = node.deploy(
                "\"assets\": {\"directory\": \"public\", \"binding\": \"ASSETS\"}",
                archive(),
                Map.of("READER", ReaderCell.class));

        assertThat(env.cells("READER", Fetcher.class)
                        .getByName("a")
                        .fetch(request("/big.txt"))
                        .body()
                        .text())
                .isEqualTo("1048576");
    }

    static final class ReaderCell implements Cell {
        private final Fetcher assets;

        ReaderCell(Env env) {
            assets = env.get("ASSETS", Fetcher.class);
        }

        @Override
        public Response fetch(Request request) {
            return Response.text(Integer.toString(assets.fetch(request).body().bytes().length));
        }
    }
}
