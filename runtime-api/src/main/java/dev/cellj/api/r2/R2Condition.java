package dev.cellj.api.r2;

import dev.cellj.api.Headers;
import dev.cellj.api.web.EntityTags;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;

/**
 * What must hold of an object for a read or put to go ahead: {@code R2Condition.always().etagMatches(seen.etag())}. A tag
 * is unquoted, or {@code *} for any object that exists. As in HTTP, a time counts only without the tags that go with it.
 *
 * @param etagMatches if there are any, the object has one of these
 * @param etagDoesNotMatch the object is missing, or has none of these
 * @param uploadedBefore the object is missing, or older; {@code etagMatches} beats this
 * @param uploadedAfter the object is newer; {@code etagDoesNotMatch} beats this
 */
public record R2Condition(
        List<String> etagMatches,
        List<String> etagDoesNotMatch,
        Optional<Instant> uploadedBefore,
        Optional<Instant> uploadedAfter) {
    private static final R2Condition ALWAYS = new R2Condition(List.of(), List.of(), Optional.empty(), Optional.empty());

    /** Throws {@link IllegalArgumentException} for a tag in quotes, which would never match. */
    public R2Condition {
        etagMatches = unquoted(etagMatches);
        etagDoesNotMatch = unquoted(etagDoesNotMatch);
    }

    public static R2Condition always() {
        return ALWAYS;
    }

    /** No object has the key. */
    public static R2Condition absent() {
        return ALWAYS.etagDoesNotMatch(EntityTags.ANY);
    }

    /** What a request's {@code If-Match}, {@code If-None-Match}, {@code If-Unmodified-Since} and {@code If-Modified-Since} ask. */
    public static R2Condition of(Headers request) {
        // A date stands for its whole second.
        return new R2Condition(
                EntityTags.ifMatch(request),
                EntityTags.ifNoneMatch(request),
                request.get("If-Unmodified-Since").flatMap(R2Condition::date).map(time -> time.plusSeconds(1)),
                request.get("If-Modified-Since")
                        .flatMap(R2Condition::date)
                        .map(time -> time.plusSeconds(1).minusNanos(1)));
    }

    public R2Condition etagMatches(String etag) {
        return new R2Condition(List.of(etag), etagDoesNotMatch, uploadedBefore, uploadedAfter);
    }

    public R2Condition etagDoesNotMatch(String etag) {
        return new R2Condition(etagMatches, List.of(etag), uploadedBefore, uploadedAfter);
    }

    public R2Condition uploadedBefore(Instant time) {
        return new R2Condition(etagMatches, etagDoesNotMatch, Optional.of(time), uploadedAfter);
    }

    public R2Condition uploadedAfter(Instant time) {
        return new R2Condition(etagMatches, etagDoesNotMatch, uploadedBefore, Optional.of(time));
    }

    /** Whether it holds of the object, or of its absence. */
    public boolean holdsOf(Optional<R2Object> object) {
        return object.map(found -> isAsExpected(found) && isNew(found))
                .orElse(etagMatches.isEmpty() && (!etagDoesNotMatch.isEmpty() || uploadedAfter.isEmpty()));
    }

    /** Whether {@code etagMatches} and {@code uploadedBefore} hold of the object. */
    public boolean isAsExpected(R2Object object) {
        return etagMatches.isEmpty()
                ? uploadedBefore.map(object.uploaded()::isBefore).orElse(true)
                : EntityTags.include(etagMatches, object.etag());
    }

    private boolean isNew(R2Object object) {
        return etagDoesNotMatch.isEmpty()
                ? uploadedAfter.map(object.uploaded()::isAfter).orElse(true)
                : !EntityTags.include(etagDoesNotMatch, object.etag());
    }

    private static List<String> unquoted(List<String> tags) {
        if (tags.stream().anyMatch(tag -> tag.length() > 1 && tag.startsWith("\"") && tag.endsWith("\""))) {
            throw new IllegalArgumentException(
                    "A condition takes tags without their quotes: use etag(), not httpEtag().");
        }
        return List.copyOf(tags);
    }

    /** HTTP has a malformed date ignored. */
    private static Optional<Instant> date(String header) {
        try {
            return Optional.of(DateTimeFormatter.RFC_1123_DATE_TIME.parse(header, Instant::from));
        } catch (DateTimeParseException _) {
            return Optional.empty();
        }
    }
}
