package dev.cellj.api.web;

import static dev.cellj.api.ErrorCode.BAD_REQUEST;
import static dev.cellj.api.web.Failures.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.api.Body;
import dev.cellj.api.Request;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import net.jqwik.api.constraints.IntRange;

class MultipartTest {
    private static final String HEAD = "--aab\r\nContent-Disposition: form-data; name=f\r\n\r\n";

    @Property(seed = "1", tries = 300)
    void partsSurviveAnySplitOfTheBody(
            @ForAll("contents") List<String> contents, @ForAll @IntRange(min = 1, max = 40_000) int chunk) {
        assertThat(read(encode(contents), chunk)).isEqualTo(contents);
        assertThat(read(encode(contents), chunk % 11 + 1)).isEqualTo(contents);
    }

    @Property(seed = "2", tries = 300)
    void aBodyCutShortNeverPassesForWhole(
            @ForAll("contents") List<String> contents, @ForAll @IntRange(min = 1, max = 200) int missing) {
        String body = encode(contents);
        assertFails(BAD_REQUEST, "ends before", () -> read(body.substring(0, Math.max(0, body.length() - missing)), 7));
    }

    /** The heap is no larger than the file. */
    @Example
    void aGibibyteWithNearDelimitersStreams() throws IOException {
        byte[] mebibyte = ("\r\n--aa" + "x".repeat(58)).repeat(1 << 14).getBytes(UTF_8);
        List<InputStream> pieces = new ArrayList<>();
        pieces.add(new ByteArrayInputStream(HEAD.getBytes(UTF_8)));
        Collections.nCopies(1024, mebibyte).forEach(piece -> pieces.add(new ByteArrayInputStream(piece)));
        pieces.add(new ByteArrayInputStream("\r\n--aab--".getBytes(UTF_8)));
        try (Multipart parts = open(new SequenceInputStream(Collections.enumeration(pieces)))) {
            assertThat(parts.iterator().next().stream().transferTo(OutputStream.nullOutputStream()))
                    .isEqualTo(1 << 30);
        }
    }

    /** Full of near misses, with a filler that puts them about the end of the buffer. */
    @Provide
    Arbitrary<List<String>> contents() {
        return Arbitraries.frequencyOf(
                        Tuple.of(20, Arbitraries.of("\r", "\n", "\r\n", "-", "\r\n--", "\r\n--aa", "a", "x--aab", "é")),
                        Tuple.of(
                                1,
                                Arbitraries.integers().between(32_680, 32_770).map("x"::repeat)))
                .list()
                .ofMaxSize(12)
                .map(pieces -> String.join("", pieces))
                .list()
                .ofMaxSize(4);
    }

    private static String encode(List<String> contents) {
        return contents.stream().map(content -> HEAD + content + "\r\n").collect(Collectors.joining()) + "--aab--";
    }

    private static List<String> read(String body, int chunk) {
        List<String> contents = new ArrayList<>();
        InputStream trickle = new ByteArrayInputStream(body.getBytes(UTF_8)) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(length, chunk));
            }
        };
        try (Multipart parts = open(trickle)) {
            parts.forEach(part -> contents.add(part.text()));
        }
        return contents;
    }

    private static Multipart open(InputStream body) {
        return Multipart.read(
                Request.post("/", Body.of(body)).withHeader("Content-Type", "multipart/form-data; boundary=aab"));
    }
}
