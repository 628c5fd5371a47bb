package dev.cellj.api.web;

import dev.cellj.api.Headers;
import dev.cellj.api.Response;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A part of some content whose size may not be known yet. */
public sealed interface ByteRange {
    /** From the offset to the end. */
    static ByteRange from(long offset) {
        return new Span(offset, Long.MAX_VALUE);
    }

    static ByteRange of(long offset, long length) {
        return new Span(offset, length);
    }

    /** The last bytes. */
    static ByteRange suffix(long length) {
        return new Suffix(length);
    }

    /** What a {@code Range} header asks for. Empty if it is malformed or has several ranges, which means the whole. */
    static Optional<ByteRange> parse(String header) {
        Matcher range = Span.HEADER.matcher(header);
        if (!range.matches()) {
            return Optional.empty();
        }
        if (range.group("suffix") != null) {
            return Optional.of(suffix(Long.parseLong(range.group("suffix"))));
        }
        long first = Long.parseLong(range.group("first"));
        if (range.group("last") == null) {
            return Optional.of(from(first));
        }
        long last = Long.parseLong(range.group("last"));
        return last < first ? Optional.empty() : Optional.of(of(first, last - first + 1));
    }

    /** What a request asks for of the content with that quoted tag. Empty too if its {@code If-Range} is another. */
    static Optional<ByteRange> requested(Headers request, String httpEtag) {
        return request.get("Range")
                .filter(_ -> request.get("If-Range").map(httpEtag::equals).orElse(true))
                .flatMap(ByteRange::parse);
    }

    /** The answer to a request for bytes that content of that size lacks. */
    static Response unsatisfiable(long size) {
        return Response.status(416).withHeader("Content-Range", "bytes */" + size);
    }

    /** The bytes that content of that size has of this range; empty if there are none. */
    Optional<Span> within(long size);

    /** Bytes from an offset. */
    record Span(long offset, long length) implements ByteRange {
        private static final Pattern HEADER = Pattern.compile(
                "(?i)bytes\\s*=\\s*(?:-(?<suffix>\\d{1,18})|(?<first>\\d{1,18})-(?<last>\\d{1,18})?)\\s*");

        public Span {
            if (offset < 0 || length < 0) {
                throw new IllegalArgumentException(
                        "A range cannot have the offset %d and the length %d.".formatted(offset, length));
            }
        }

        @Override
        public Optional<Span> within(long size) {
            return offset >= size || length == 0
                    ? Optional.empty()
                    : Optional.of(new Span(offset, Math.min(length, size - offset)));
        }

        /** The response as a 206 that says which bytes of content of that size it has. */
        public Response describe(Response response, long size) {
            return response.withStatus(206)
                    .withHeader("Content-Range", "bytes " + offset + "-" + (offset + length - 1) + "/" + size);
        }
    }

    /** The last bytes. */
    record Suffix(long length) implements ByteRange {
        public Suffix {
            if (length < 0) {
                throw new IllegalArgumentException("A suffix cannot have the length " + length + ".");
            }
        }

        @Override
        public Optional<Span> within(long size) {
            return new Span(Math.max(0, size - length), length).within(size);
        }
    }
}
