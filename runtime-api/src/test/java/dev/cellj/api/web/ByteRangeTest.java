package dev.cellj.api.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cellj.api.Headers;
import dev.cellj.api.Response;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ByteRangeTest {
    @ParameterizedTest
    @CsvSource({
        "bytes=0-0, 0, 1",
        "bytes=2-4, 2, 3",
        "bytes=2-, 2, 8",
        "bytes=9-999999999999999999, 9, 1",
        "bytes=-3, 7, 3",
        "bytes=-30, 0, 10",
        "BYTES = 1-2, 1, 2"
    })
    void aRangeIsCutToTheContent(String header, long offset, long length) {
        assertThat(ByteRange.parse(header).orElseThrow().within(10)).contains(new ByteRange.Span(offset, length));
    }

    @ParameterizedTest
    @CsvSource({"bytes=10-, 10", "bytes=10-20, 10", "bytes=-0, 10", "bytes=0-, 0", "bytes=-1, 0"})
    void aRangeWithNoneOfTheBytesIsUnsatisfiable(String header, long size) {
        assertThat(ByteRange.parse(header).orElseThrow().within(size)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "bytes=",
                "bytes=-",
                "bytes=4-2",
                "bytes=0-1,3-4",
                "lines=0-1",
                "bytes=a-b",
                "bytes=99999999999999999999-"
            })
    void anythingButOneRangeMeansTheWhole(String header) {
        assertThat(ByteRange.parse(header)).isEmpty();
    }

    @Test
    void ifRangeMustBeTheSameStrongTag() {
        Headers request = Headers.of("Range", "bytes=1-");

        assertThat(ByteRange.requested(request, "\"a\"")).contains(ByteRange.from(1));
        assertThat(ByteRange.requested(request.with("If-Range", "\"a\""), "\"a\""))
                .contains(ByteRange.from(1));
        for (String other : List.of("\"b\"", "W/\"a\"", "Wed, 21 Oct 2015 07:28:00 GMT")) {
            assertThat(ByteRange.requested(request.with("If-Range", other), "\"a\""))
                    .isEmpty();
        }
        assertThat(ByteRange.requested(Headers.of(), "\"a\"")).isEmpty();
    }

    @Test
    void responsesSayWhichBytesTheyHave() {
        Response part = new ByteRange.Span(2, 3).describe(Response.text("cde"), 10);
        assertThat(part.status()).isEqualTo(206);
        assertThat(part.headers().get("Content-Range")).contains("bytes 2-4/10");

        Response none = ByteRange.unsatisfiable(10);
        assertThat(none.status()).isEqualTo(416);
        assertThat(none.headers().get("Content-Range")).contains("bytes */10");
    }

    @Test
    void negativeNumbersAreRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> ByteRange.from(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> ByteRange.of(0, -1));
        assertThatIllegalArgumentException().isThrownBy(() -> ByteRange.suffix(-1));
    }
}
