package dev.cellj.api.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.api.Headers;
import org.junit.jupiter.api.Test;

class EntityTagsTest {
    @Test
    void tagsComeFromEveryLineWithoutTheirQuotes() {
        Headers request = Headers.of("If-None-Match", "\"a\", \"b,c\",\"\"", "if-none-match", "bare");

        assertThat(EntityTags.ifNoneMatch(request)).containsExactly("a", "b,c", "", "bare");
        assertThat(EntityTags.ifMatch(request)).isEmpty();
    }

    @Test
    void aWeakTagCountsOnlyForIfNoneMatch() {
        Headers request = Headers.of("If-None-Match", "W/\"a\"", "If-Match", "W/\"a\", \"b\"");

        assertThat(EntityTags.include(EntityTags.ifNoneMatch(request), "a")).isTrue();
        assertThat(EntityTags.include(EntityTags.ifMatch(request), "a")).isFalse();
        assertThat(EntityTags.include(EntityTags.ifMatch(request), "b")).isTrue();
    }

    @Test
    void aStarStandsForAnyTagAndNoHeaderForNone() {
        assertThat(EntityTags.include(EntityTags.ifMatch(Headers.of("If-Match", "*")), "a"))
                .isTrue();
        assertThat(EntityTags.include(EntityTags.ifNoneMatch(Headers.of()), "a"))
                .isFalse();
    }

    @Test
    void aQuoteThatIsNotClosedMatchesNothing() {
        assertThat(EntityTags.include(EntityTags.ifNoneMatch(Headers.of("If-None-Match", "\"a")), "a"))
                .isFalse();
    }
}
