package dev.cellj.values;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * A parsed value that has no type yet. A node is null, a {@code Boolean}, {@code Number}, {@code String},
 * {@code byte[]} or {@link TextForm} value, or one of the records here.
 */
sealed interface Tree {
    /** A list or array, or a set. */
    record Items(List<@Nullable Object> items, boolean isSet) implements Tree {}

    /** A record, or a map with string keys. */
    record Fields(Map<String, @Nullable Object> fields) implements Tree {}

    /** A map with other keys. */
    record Pairs(List<@Nullable Object> keysAndValues) implements Tree {}

    /** A JSON number with a fraction or an exponent, kept as text until it is known how it should be rounded. */
    record Decimal(String text) implements Tree {}

    /** Reads to the end of the array that the parser has just entered. */
    static List<@Nullable Object> readItems(JsonParser in, Function<JsonParser, @Nullable Object> node) {
        List<@Nullable Object> items = new ArrayList<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
            items.add(node.apply(in));
        }
        return items;
    }

    /** Reads to the end of the object that the parser has just entered. */
    static Fields readFields(JsonParser in, Function<JsonParser, @Nullable Object> node) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        while (in.nextToken() == JsonToken.PROPERTY_NAME) {
            String name = in.currentName();
            in.nextToken();
            fields.put(name, node.apply(in));
        }
        return new Fields(fields);
    }

    static String describe(@Nullable Object node) {
        return switch (node) {
            case null -> "null";
            case Items items -> items.isSet() ? "a set" : "a list";
            case Fields _ -> "an object";
            case Pairs _ -> "a map with keys that are not strings";
            case Decimal(String text) -> "the number " + Refusal.shorten(text);
            case Number number -> Numbers.describe(number);
            case String text -> "the string \"" + Refusal.shorten(text) + "\"";
            case byte[] bytes -> bytes.length + " bytes";
            default -> "the " + node.getClass().getSimpleName() + " " + Refusal.shorten(node.toString());
        };
    }
}
