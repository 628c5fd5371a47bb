package dev.cellj.assets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.api.Request;
import dev.cellj.api.Response;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutingTest extends SiteFixture {
    @Test
    void filesComeBeforeTheWorkerWhichGetsTheRest() throws IOException {
        put("a.txt");
        deployWithWorker();

        assertThat(get("/a.txt?v=1")).isEqualTo("200 a.txt");
        assertThat(get("/b.txt")).isEqualTo("200 worker");
        assertThat(send(request("/a.txt").withMethod("POST"))).isEqualTo("200 worker");
    }

    @Test
    void withNoWorkerTheRestIsNotFound() throws IOException {
        put("a.txt");
        deployAlone();

        assertThat(get("/a.txt")).isEqualTo("200 a.txt");
        assertThat(get("/b.txt")).startsWith("404");
        assertThat(send(request("/a.txt").withMethod("PUT"))).startsWith("404");
    }

    @ParameterizedTest
    @CsvSource({"auto-trailing-slash, /a, /d/", "force-trailing-slash, /a/, /d/", "drop-trailing-slash, /a, /d"})
    void aPageHasOneAddressToWhichOtherSpellingsLead(String handling, String a, String d) throws IOException {
        put("index.html", "a.html", "d/index.html");
        deployAlone("'html_handling': '" + handling + "'");

        for (String ending : List.of("", "/", ".html", "/index", "/index.html")) {
            assertThat(get("/a" + ending + "?q=1"))
                    .isEqualTo(a.equals("/a" + ending) ? "200 a.html" : "307 " + a + "?q=1");
            assertThat(get("/d" + ending)).isEqualTo(d.equals("/d" + ending) ? "200 d/index.html" : "307 " + d);
        }
        assertThat(get("/")).isEqualTo("200 index.html");
        assertThat(get("/index.html")).isEqualTo("307 /");
    }

    @Test
    void withNoHtmlHandlingOnlyExactPathsMatch() throws IOException {
        put("index.html", "a.html");
        deployWithWorker("'html_handling': 'none'");

        assertThat(get("/a.html")).isEqualTo("200 a.html");
        assertThat(get("/index.html")).isEqualTo("200 index.html");
        assertThat(List.of(get("/a"), get("/"))).containsOnly("200 worker");
    }

    @ParameterizedTest
    @CsvSource({
        "auto-trailing-slash, /a, /a/, /b.html",
        "force-trailing-slash, /a.html, /a/, /b/",
        "drop-trailing-slash, /a, /a/index.html, /b.html"
    })
    void filesThatWantOneAddressCanAllBeReached(String handling, String page, String index, String b)
            throws IOException {
        put("a.html", "a/index.html", "b", "b.html");
        deployAlone("'html_handling': '" + handling + "'");

        assertThat(List.of(get(page), get(index), get("/b"), get(b)))
                .containsExactly("200 a.html", "200 a/index.html", "200 b", "200 b.html");
    }

    @Test
    void namesAreMatchedDecodedAndHaveOneSpelling() throws IOException {
        put("café menu.txt", "a+b@2x.txt", "100%.txt", "what?.txt");
        deployAlone();

        assertThat(get("/caf%C3%A9%20menu.txt")).isEqualTo("200 café menu.txt");
        assertThat(get("/caf%c3%a9%20menu.txt")).isEqualTo("307 /caf%C3%A9%20menu.txt");
        assertThat(get("/café menu.txt?q=€\n")).isEqualTo("307 /caf%C3%A9%20menu.txt?q=%E2%82%AC%0A");
        assertThat(get("/a+b@2x.txt")).isEqualTo("200 a+b@2x.txt");
        assertThat(get("/100%25.txt")).isEqualTo("200 100%.txt");
        assertThat(get("/what%3F.txt")).isEqualTo("200 what?.txt");
    }

    @Test
    void oddPathsLeadToNoFile() throws IOException {
        put("d/a.txt", "/host.html");
        files.put("secret.txt", new byte[1]);
        deployAlone();

        for (String path : List.of(
                "/%",
                "/%4",
                "/%zz",
                "/%ff",
                "/d/a.txt%00",
                "//d/a.txt",
                "/d//a.txt",
                "/d/./a.txt",
                "/d%2Fa.txt",
                "/d\\a.txt",
                "/D/a.txt",
                "/d/a.txt/",
                "/../secret.txt",
                "/%2e%2e/secret.txt",
                "//host.html")) {
            assertThat(get(path)).as(path).startsWith("404");
        }
    }

    @Test
    void aSinglePageApplicationAnswersForMissingFiles() throws IOException {
        put("index.html", "app.js");
        deployAlone("'not_found_handling': 'single-page-application'");

        assertThat(get("/orders/a%2Fb")).isEqualTo("200 index.html");
        assertThat(get("/app.js")).isEqualTo("200 app.js");
    }

    @Test
    void theNearestNotFoundPageIsSentWhole() throws IOException {
        put("404.html", "docs/404.html");
        deployAlone("'not_found_handling': '404-page'");

        assertThat(get("/docs/a/b", "Range", "bytes=0-1", "If-None-Match", "*")).isEqualTo("404 docs/404.html");
        assertThat(get("/docsx")).isEqualTo("404 404.html");
    }

    @ParameterizedTest
    @CsvSource({"single-page-application, 200 index.html", "404-page, 404 404.html"})
    void withAWorkerOnlyNavigationsAndTheBindingGetAStandIn(String handling, String standIn) throws IOException {
        put("index.html", "404.html");
        deployWithWorker("'not_found_handling': '" + handling + "'");

        assertThat(get("/missing")).isEqualTo("200 worker");
        assertThat(get("/missing", "Sec-Fetch-Mode", "cors")).isEqualTo("200 worker");
        assertThat(send(navigation("/missing"))).isEqualTo(standIn);
        assertThat(send(forwarded(request("/missing")))).isEqualTo(standIn);
    }

    @Test
    void theBindingServesTheSameWayButOnlyReads() throws IOException {
        put("a.html");
        write("_redirects", "/old /a");
        deployWithWorker("'run_worker_first': true");

        assertThat(get("/a")).isEqualTo("200 worker");
        assertThat(send(forwarded(Request.get("/a")))).isEqualTo("200 a.html");
        assertThat(send(forwarded(request("/a.html")))).isEqualTo("307 /a");
        assertThat(send(forwarded(request("/old")))).isEqualTo("302 /a");
        assertThat(send(forwarded(request("/b")))).isEqualTo("404");
        Response refused = entrance.fetch(forwarded(request("/a").withMethod("POST")));
        assertThat(refused.status()).isEqualTo(405);
        assertThat(refused.headers().get("Allow")).contains("GET, HEAD");
    }
}
