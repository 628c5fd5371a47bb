package dev.cellj.assets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.api.ErrorCode;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class WorkerFirstTest extends SiteFixture {
    @Test
    void patternsChooseAndExclusionsWin() throws IOException {
        put("index.html", "a.txt", "api/a.txt", "api/docs/a.txt", "x/y/a.pdf");
        write("_redirects", "/api/old /a.txt");
        deployWithWorker("'run_worker_first': ['!/api/docs/*', '/api/*', '/', '/*/*.pdf']");

        assertThat(List.of(get("/"), get("/api/a.txt"), get("/api/old"), get("/x/y/a.pdf")))
                .containsOnly("200 worker");
        assertThat(get("/a.txt")).isEqualTo("200 a.txt");
        assertThat(get("/api/docs/a.txt")).isEqualTo("200 api/docs/a.txt");
    }

    @Test
    void falseIsTheDefault() throws IOException {
        put("a.txt");
        deployWithWorker("'run_worker_first': false");

        assertThat(get("/a.txt")).isEqualTo("200 a.txt");
    }

    @Test
    void noOtherSpellingReachesAGuardedFile() throws IOException {
        put("admin/x.txt", "admin/index.html", "secret.html", "café/x.txt", "open/a.txt");
        write("_redirects", "/view/* /:splat 200");
        deployWithWorker(
                "'html_handling': 'drop-trailing-slash'",
                "'run_worker_first': ['/admin/*', '/secret.html', '/café/*', '!/open/*', '!/view/*']");

        for (String path : List.of(
                "/%61dmin/x.txt",
                "/admin%2Fx.txt",
                "//admin/x.txt",
                "/./admin/x.txt",
                "/open/../admin/x.txt",
                "/open/%2e%2e/admin/x.txt",
                "/admin\\x.txt",
                "/admin",
                "/secret",
                "/secret/",
                "/caf%c3%a9/x.txt",
                "/view/admin/x.txt",
                "/view//admin/x.txt",
                "/view/secret")) {
            assertThat(get(path)).as(path).isEqualTo("200 worker");
        }
        assertThat(get("/view/open/a.txt")).isEqualTo("200 open/a.txt");
    }

    @Test
    void aWorkerThatChecksThePathAsSentIsNotFooled() throws IOException {
        put("admin/x.txt");
        deployWithWorker("'run_worker_first': ['/admin/*']");

        assertThat(send(forwarded(request("/%61dmin/x.txt")))).isEqualTo("307 /admin/x.txt");
        assertThat(send(forwarded(request("/admin/x.txt")))).isEqualTo("200 admin/x.txt");
    }

    @Test
    void aGuardedPageIsNoStandInForAnExcludedPath() throws IOException {
        put("index.html", "login.html");
        deployWithWorker(
                "'not_found_handling': 'single-page-application'",
                "'run_worker_first': ['/*', '!/static/*', '!/login']");

        assertThat(send(navigation("/static/missing"))).isEqualTo("200 worker");
        assertThat(get("/login")).isEqualTo("200 login.html");
    }

    @Test
    @Timeout(value = 10, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void manyWildcardsStayCheapOnALongPath() throws IOException {
        put("a.txt");
        write("_redirects", "/" + lines(40, i -> ":p" + i + "-").replace("\n", "") + "*z /a.txt");
        deployWithWorker("'run_worker_first': ['/" + "*-".repeat(48) + "z']");

        assertThat(get("/" + "-".repeat(16_000))).isEqualTo("200 worker");
    }

    @Test
    void badPatternsAreRefused() throws IOException {
        put("a.txt");
        IntFunction<String> patterns =
                count -> Collections.nCopies(count, "'/" + "a".repeat(99) + "'").toString();
        deployWithWorker("'run_worker_first': " + patterns.apply(100));

        Map.of(
                        patterns.apply(101),
                        "has 101 patterns, over the limit of 100",
                        "['/" + "é".repeat(50) + "']",
                        "over the limit of 100 bytes",
                        "['api/*']",
                        "starts with / or !/",
                        "['!/a']",
                        "only excludes",
                        "'/api/*'",
                        "true, false or a list")
                .forEach((value, cause) -> assertRefused(
                                ErrorCode.BAD_MANIFEST, () -> deployWithWorker("'run_worker_first': " + value))
                        .contains("wrangler.jsonc:1: 'assets.run_worker_first", cause));
    }
}
