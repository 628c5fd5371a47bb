package dev.cellj.values;

import jakarta.json.JsonStructure;
import jakarta.json.JsonValue;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Writes JSON. */
final class JsonWriter extends ValueWriter {
    private final JsonGenerator json;

    JsonWriter(JsonGenerator json, BoundedBytes bytes) {
        super(json, bytes);
        this.json = json;
    }

    @Override
    void writeInt(int number) {
        json.writeNumber(number);
    }

    @Override
    void writeCompound(Object value) {
        JsonDialect dialect = JsonDialect.of(value.getClass());
        if (dialect == JsonDialect.JSON_B) {
            json.writeRawValue(tagged(value.getClass(), JsonB.write(value)));
        } else if (dialect == JsonDialect.JSON_P && !(value instanceof JsonStructure)) {
            write(JsonP.scalarOf((JsonValue) value));
        } else {
            super.writeCompound(value);
        }
    }

    @Override
    void writeTextual(TextForm form, Object value) {
        writeText(form.format(value));
    }

    @Override
    void writeCollection(Collection<?> collection) {
        writeElements(collection, collection.iterator());
    }

    @Override
    void writeMap(Map<?, ?> map) {
        descend();
        json.writeStartObject();
        Set<String> names = new HashSet<>();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            String name = nameOf(entry.getKey());
            if (!names.add(name)) {
                throw Refusal.unstorable("has two keys that are both \"" + Refusal.shorten(name) + "\" in JSON");
            }
            writeMember(map, name, entry.getValue());
        }
        json.writeEndObject();
        ascend();
    }

    @Override
    boolean accepts(Layout layout) {
        return layout.kind() != Layout.Kind.OTHER;
    }

    @Override
    String tagKey(Layout layout) {
        return layout.has(Layout.JSON_TAG_KEY) ? Layout.TAG_KEY : Layout.JSON_TAG_KEY;
    }

    /** A member of a sealed interface that JSON-B knows nothing of still needs its name, to be read back. */
    private String tagged(Class<?> type, String text) {
        Layout layout = Layout.of(type);
        String tag = layout.tag();
        if (tag == null
                || !text.startsWith("{")
                || Stream.of(type.getInterfaces())
                        .anyMatch(parent -> parent.isSealed() && JsonDialect.of(parent) == JsonDialect.JSON_B)) {
            return text;
        }
        return "{\"" + tagKey(layout) + "\":\"" + tag + (text.equals("{}") ? "\"" : "\",") + text.substring(1);
    }

    private static String nameOf(@Nullable Object key) {
        if (key instanceof Enum<?> constant) {
            return constant.name();
        }
        if (key != null) {
            if (key instanceof String
                    || key instanceof Boolean
                    || key instanceof Character
                    || Numbers.isNumeric(key.getClass())) {
                return key.toString();
            }
            TextForm form = TextForm.of(key.getClass());
            if (form != null) {
                return form.format(key);
            }
        }
        throw Refusal.unstorable(
                "has " + (key == null ? "null" : "a " + key.getClass().getTypeName())
                        + " as a key, but JSON keys are text. Use a list of entries");
    }
}
