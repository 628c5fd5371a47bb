package dev.cellj.values;

import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonNumber;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import jakarta.json.spi.JsonProvider;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Converts to and from JSON-P values. */
final class JsonP {
    /** The one beside the API. The context class loader could give a Worker's own, and keep it alive. */
    static final JsonProvider PROVIDER = ServiceLoader.load(JsonProvider.class, JsonProvider.class.getClassLoader())
            .findFirst()
            .orElseThrow();

    private JsonP() {}

    static JsonValue fromTree(@Nullable Object node) {
        return switch (node) {
            case null -> JsonValue.NULL;
            case Boolean flag -> flag ? JsonValue.TRUE : JsonValue.FALSE;
            case Number number -> PROVIDER.createValue(new BigDecimal(number.toString()));
            case Tree.Decimal(String text) ->
                PROVIDER.createValue(
                        (BigDecimal) Objects.requireNonNull(Binder.JSON.bind(node, Shape.of(BigDecimal.class)), text));
            case Tree.Items items -> {
                JsonArrayBuilder array = PROVIDER.createArrayBuilder();
                items.items().forEach(item -> array.add(fromTree(item)));
                yield array.build();
            }
            case Tree.Fields fields -> {
                JsonObjectBuilder object = PROVIDER.createObjectBuilder();
                fields.fields().forEach((name, value) -> object.add(name, fromTree(value)));
                yield object.build();
            }
            default -> PROVIDER.createValue((String) node);
        };
    }

    /** The JDK's form of a value that is neither an object nor an array. */
    static @Nullable Object scalarOf(JsonValue value) {
        return switch (value) {
            case JsonString text -> text.getString();
            case JsonNumber number -> number.bigDecimalValue();
            default ->
                value.getValueType() == JsonValue.ValueType.NULL
                        ? null
                        : value.getValueType() == JsonValue.ValueType.TRUE;
        };
    }
}
