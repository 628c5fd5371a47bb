package dev.cellj.api.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Objects;

/**
 * What is kept of an exception.
 *
 * @param type the name of its class
 * @param message its first 2,000 characters
 */
public record Failure(String type, String message) {
    public static Failure of(Throwable thrown) {
        String message = "%.2000s".formatted(Objects.toString(thrown.getMessage(), ""));
        // Through bytes, which repairs a surrogate pair that the cut or the thrower has split.
        return new Failure(thrown.getClass().getName(), new String(message.getBytes(UTF_8), UTF_8));
    }
}
