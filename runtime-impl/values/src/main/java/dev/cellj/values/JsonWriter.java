package dev.cellj.values;

import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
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
