package dev.cellj.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestTest {
    @ParameterizedTest
    @CsvSource({
        "http://host, /",
        "http://host?to=/x, /",
        "https://host:1/a%2Fb/c?d#e, /a%2Fb/c",
        "/go/http://elsewhere/x, /go/http://elsewhere/x",
        "/a#b?c, /a"
    })
    void findsThePath(String url, String path) {
        assertThat(Request.get(url).path()).isEqualTo(path);
    }

    @Test
    void decodesTheQuery() {
        Request request = Request.get("http://host/?a=1&flag&&a=x%3Dy+%C3%A9=&b%20c=2#a=3");
        assertThat(request.query("a")).contains("1");
        assertThat(request.queryAll("a")).containsExactly("1", "x=y é=");
        assertThat(request.query("flag")).contains("");
        assertThat(request.query("b c")).contains("2");
        assertThat(request.query("absent")).isEmpty();
    }

    @Test
    void aMalformedEscapeIsTheClientsFault() {
        assertThatThrownBy(() -> Request.get("/?a=%zz").query("a"))
                .isInstanceOfSatisfying(
                        CellJException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.BAD_REQUEST));
    }

    @Test
    void headersMatchInAnyCaseAndKeepRepeats() {
        Headers headers = Headers.of("Set-Cookie", "a").plus("set-cookie", "b");
        assertThat(headers.all("SET-COOKIE")).containsExactly("a", "b");
        assertThat(headers.with("SET-cookie", "c").all("Set-Cookie")).containsExactly("c");
    }

    @Test
    void aHeaderCannotBreakOutOfItsLine() {
        assertThatIllegalArgumentException().isThrownBy(() -> Response.redirect("/\r\nSet-Cookie: a=b"));
        assertThatIllegalArgumentException().isThrownBy(() -> Headers.of("a: b", "c"));
        assertThatIllegalArgumentException().isThrownBy(() -> Headers.of("a", "\u010A"));
    }
}
