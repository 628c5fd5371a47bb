package dev.cellj.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 2, unit = TimeUnit.MINUTES)
class ShopIT {
    private static final Path PROJECT = Launch.ROOT.resolve("examples/shop");
    private static final String TOKEN = "the-admin-token";
    private static final String[] ADMIN = {"Authorization", "Bearer " + TOKEN};

    @TempDir
    static Path data;

    @AutoClose
    static RunningNode node;

    @AutoClose
    final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @BeforeAll
    static void openTheShop() throws Exception {
        node = Launch.dev(PROJECT, data)
                .with("CELLJ_VAR_SHOP__ADMIN_TOKEN", TOKEN)
                .start();
        Child.Exit migration = Launch.cellj("d1", "migrations", "apply", "shop", "--project", PROJECT, "--data", data)
                .run();
        assertThat(migration.code()).as(migration.err()).isZero();
    }

    @Test
    void thePageComesWithItsPolicy() throws Exception {
        HttpResponse<String> page = node.get("/");

        assertThat(page.body()).contains("<title>CellJ tea shop</title>");
        assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
                .contains("default-src 'self'");
    }

    @Test
    void aCheckoutTakesAllItsStockOnceOrNoneOfIt() throws Exception {
        String[] ada = newShopper();
        String[] bo = newShopper();
        add(ada, "kettle").join();
        add(bo, "kettle").join();
        String adasCheckout = checkout(add(ada, "teapot").join());
        String bosCheckout = checkout(add(bo, "teapot").join());

        String order = "200 {\"number\":1,\"customer\":\"<b>Ada</b>\",\"cents\":11200}";
        assertThat(send("POST", "/api/orders", adasCheckout, ada).join()).isEqualTo(order);
        assertThat(send("POST", "/api/orders", adasCheckout, ada).join()).isEqualTo(order);
        assertThat(send("POST", "/api/orders", bosCheckout, bo).join()).isEqualTo("409 Cast iron teapot: 0 in stock.");

        assertThat(node.text("/api/products")).contains("\"cents\":6400,\"stock\":2", "\"cents\":4800,\"stock\":0");
        assertThat(send("GET", "/admin/orders", "", ADMIN).join()).containsOnlyOnce("number");
        assertThat(send("GET", "/api/cart", "", ada).join()).contains("\"quantities\":{}");
        assertThat(send("GET", "/api/cart", "", bo).join()).contains("\"teapot\":1");
    }

    @Test
    void racingChangesToACartAllCountAndOutdateItsCheckout() {
        String[] shopper = newShopper();
        String outdated = checkout(add(shopper, "mug").join());

        Stream.generate(() -> add(shopper, "mug")).limit(10).toList().forEach(CompletableFuture::join);

        assertThat(send("GET", "/api/cart", "", shopper).join()).contains("{\"mug\":11}");
        assertThat(send("POST", "/api/orders", outdated, shopper).join()).startsWith("409 The cart has changed");
    }

    @Test
    void onlyTheAdminAddsAProductAndOnlyAValidOne() throws Exception {
        String whisk = "{\"id\":\"whisk\",\"name\":\"Whisk\",\"cents\":1900,\"stock\":8}";

        assertThat(send("PUT", "/admin/products", whisk, "Authorization", "Bearer wrong")
                        .join())
                .startsWith("401");
        assertThat(send("PUT", "/admin/products", whisk.replace("1900", "-1"), ADMIN)
                        .join())
                .startsWith("400")
                .contains("price");
        assertThat(send("PUT", "/admin/products", " ".repeat(5000) + whisk, ADMIN)
                        .join())
                .startsWith("413");
        assertThat(node.text("/api/products")).doesNotContain("whisk");

        assertThat(send("PUT", "/admin/products", whisk, ADMIN).join()).startsWith("204");
        assertThat(node.text("/api/products")).contains(whisk);
    }

    @Test
    void anUploadIsServedOnlyAsAPicture() throws Exception {
        String markup = "<script>document.title = 'run'</script>";
        assertThat(upload(markup, "image/svg+xml")).startsWith("415");
        assertThat(node.text("/photos/mug")).isEqualTo(node.text("/no-photo.svg"));

        assertThat(upload(markup, "image/png")).startsWith("204");

        HttpResponse<String> photo = node.get("/photos/mug");
        assertThat(photo.body()).isEqualTo(markup);
        assertThat(photo.headers().map())
                .containsEntry("Content-Type", List.of("image/png"))
                .containsEntry("X-Content-Type-Options", List.of("nosniff"))
                .containsEntry("Content-Security-Policy", List.of("sandbox"));
        String tag = photo.headers().firstValue("ETag").orElseThrow();
        assertThat(send("GET", "/photos/mug", "", "If-None-Match", tag).join()).startsWith("304");
    }

    private String[] newShopper() {
        String cookie = client.sendAsync(
                        HttpRequest.newBuilder(node.address().resolve("/api/cart"))
                                .build(),
                        BodyHandlers.discarding())
                .join()
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow();
        return new String[] {"Cookie", cookie.substring(0, cookie.indexOf(';'))};
    }

    private CompletableFuture<String> add(String[] shopper, String product) {
        return send("POST", "/api/cart", "{\"product\":\"" + product + "\",\"by\":1}", shopper);
    }

    private static String checkout(String cart) {
        Matcher revision = Pattern.compile("\"revision\":\"[^\"]+\"").matcher(cart);
        assertThat(revision.find()).as(cart).isTrue();
        return "{" + revision.group() + ",\"customer\":\"<b>Ada</b>\"}";
    }

    private String upload(String content, String type) {
        return send("PUT", "/admin/photos/mug", content, ADMIN[0], ADMIN[1], "Content-Type", type)
                .join();
    }

    /** Gives the status, a space and the body. */
    private CompletableFuture<String> send(String method, String path, String body, String... headers) {
        HttpRequest request = HttpRequest.newBuilder(node.address().resolve(path))
                .method(method, BodyPublishers.ofString(body))
                .headers(headers)
                .build();
        return client.sendAsync(request, BodyHandlers.ofString())
                .thenApply(response -> response.statusCode() + " " + response.body());
    }
}
