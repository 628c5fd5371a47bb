package dev.cellj.api.web;

import static dev.cellj.api.ErrorCode.BAD_REQUEST;
import static dev.cellj.api.web.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cellj.api.Request;
import dev.cellj.api.Response;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RouterTest {
    private static final Router<String> ROUTES = Router.<String>create()
            .get("/files/*", (_, call) -> Response.text("file " + call.rest()))
            .get("/files/{name}/size", (_, call) -> Response.text("size " + call.param("name")))
            .any("/users/me", (_, _) -> Response.text("any me"))
            .get("/users/{id}", (_, call) -> Response.text("user " + call.param("id")))
            .delete("/users/{id}", (_, _) -> Response.text("deleted"))
            .put("/users/me", (_, _) -> Response.text("put me"))
            .get("/", (context, _) -> Response.text(context))
            .filter("/files/private", (_, _, _) -> Response.status(401));

    @ParameterizedTest
    @CsvSource({
        "GET, http://host, home",
        "HEAD, /?x=1, home",
        "GET, /users/me, any me",
        "PUT, /users/m%65, put me",
        "GET, /users/a+b%2F%2541%C3%A9, user a+b/%41é",
        "GET, /files/a/size, size a",
        "GET, /files/a/b%20c, file a/b c",
        "GET, /files/privateer, file privateer",
        "GET, /files, 'file '"
    })
    void theMostSpecificRouteAnswers(String method, String url, String answer) throws Exception {
        assertThat(route(method, url).body().text()).isEqualTo(answer);
    }

    @Test
    void aMissingPathIs404AndAMissingMethod405() throws Exception {
        assertThat(route("GET", "/users/").status()).isEqualTo(404);
        Response refused = route("POST", "/users/1");
        assertThat(refused.status()).isEqualTo(405);
        assertThat(refused.headers().get("Allow")).contains("DELETE, GET, HEAD");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/files/private", "/files/private/", "/%66iles/priv%61te/x", "/files/private/size"})
    void aFilterCoversEverySpellingOfItsPrefix(String path) throws Exception {
        assertThat(route("GET", path).status()).isEqualTo(401);
        assertThat(route("POST", path).status()).isEqualTo(401);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "//files/private", "/files//private", "/files/./private", "/files/x/%2e%2E/private",
                "/files/private%2Fx", "/files/private%5Cx", "/files/%zz", "files/private"
            })
    void anAmbiguousPathIsRefused(String path) {
        assertFails(BAD_REQUEST, "", () -> route("GET", path));
    }

    @Test
    void filtersRunInOrderAndPassValuesOn() throws Exception {
        Router<String> router = Router.<String>create()
                .filter((_, call, next) ->
                        next.proceed(call.with(String.class, "first")).withStatus(201))
                .get("/rooms/{id}/log", (_, call) -> Response.text(call.get(String.class) + " " + call.param("id")))
                .filter(
                        "/rooms/{room}/",
                        (_, call, next) -> next.proceed(
                                call.with(String.class, call.get(String.class) + " " + call.param("room"))));
        Response response = router.route("", Request.get("/rooms/7/log"));
        assertThat(response.status()).isEqualTo(201);
        assertThat(response.body().text()).isEqualTo("first 7 7");
    }

    @ParameterizedTest
    @ValueSource(strings = {"users", "/a/*/b", "/a/{x}/{x}", "/a/{x}.json", "/a/:x", "/a%20b", "/users/{other}"})
    void aWrongOrRepeatedPatternIsRefused(String pattern) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ROUTES.get(pattern, (_, _) -> Response.status(200)))
                .withMessageContaining(pattern);
    }

    private static Response route(String method, String url) throws Exception {
        return ROUTES.route("home", Request.get(url).withMethod(method));
    }
}
