package dev.cellj.values;

import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Builds a value of the wanted type from a {@link Tree}, or throws a {@link Refusal}. The private methods return null
 * for "does not fit".
 */
enum Binder {
    STORED,
    /** Also takes beans, and strings for what JSON cannot say otherwise: bytes, NaN and map keys. */
    JSON;

    static @Nullable Object bindStored(@Nullable Object tree, Type type) {
        try {
            return STORED.bind(tree, Shape.of(type));
        } catch (Refusal refusal) {
            throw refusal.toException();
        }
    }

    @Nullable
    Object bind(@Nullable Object node, Shape wanted) {
        Class<?> type = Shape.boxed(wanted.raw());
        if (Containers.isOptional(type)) {
            return optional(node, wanted);
        }
        JsonDialect dialect = this == JSON ? JsonDialect.of(type) : JsonDialect.PLAIN;
        if (dialect == JsonDialect.JSON_B) {
            return node == null ? null : JsonB.read(node, wanted);
        }
        if (dialect == JsonDialect.JSON_P) {
            Object value = JsonP.fromTree(node);
            if (node != null && !type.isInstance(value)) {
                throw Refusal.mismatch(node, wanted);
            }
            return type.isInstance(value) ? value : null;
        }
        if (type == Void.class || (node == null && !wanted.raw().isPrimitive())) {
            return null;
        }
        Object value = switch (node) {
            case null -> null;
            case Tree.Fields fields -> fromFields(fields, wanted);
            case Tree.Items items -> fromItems(items, wanted);
            case Tree.Pairs pairs -> fromPairs(pairs, wanted);
            case Tree.Decimal(String text) ->
                type.isAssignableFrom(Double.class)
                        ? Numbers.parse(text, Double.class)
                        : Numbers.isNumeric(type) ? Numbers.parse(text, type) : null;
            default -> type.isInstance(node) ? node : convert(node, type);
        };
        if (value == null) {
            throw Refusal.mismatch(node, wanted);
        }
        return value;
    }

    /** Binds a part of a container, and adds its place to the path of a failure. */
    @Nullable
    Object bindPart(Tree container, Object nameOrIndex, @Nullable Object node, Shape wanted) {
        try {
            return bind(node, wanted);
        } catch (Refusal refusal) {
            throw refusal.under(container, nameOrIndex);
        }
    }

    private Object optional(@Nullable Object node, Shape wanted) {
        Class<?> type = wanted.raw();
        if (type == OptionalInt.class) {
            return bind(node, Shape.of(Integer.class)) instanceof Integer n ? OptionalInt.of(n) : OptionalInt.empty();
        } else if (type == OptionalLong.class) {
            return bind(node, Shape.of(Long.class)) instanceof Long n ? OptionalLong.of(n) : OptionalLong.empty();
        } else if (type == OptionalDouble.class) {
            return bind(node, Shape.of(Double.class)) instanceof Double n
                    ? OptionalDouble.of(n)
                    : OptionalDouble.empty();
        }
        return node == null ? Optional.empty() : Optional.ofNullable(bind(node, wanted.argument(0)));
    }

    private @Nullable Object convert(Object scalar, Class<?> type) {
        if (scalar instanceof Number number && Numbers.isNumeric(type)) {
            return Numbers.convert(number, type);
        }
        return scalar instanceof String text ? fromText(text, type) : null;
    }

    private @Nullable Object fromText(String text, Class<?> type) {
        TextForm form = TextForm.of(type);
        if (form != null) {
            return form.parse(text);
        } else if (type == Character.class) {
            return text.length() == 1 ? text.charAt(0) : null;
        } else if (this == JSON && type == byte[].class) {
            return fromBase64(text);
        } else if (this == JSON && Numbers.isNumeric(type) && Numbers.isNonFinite(text)) {
            return Numbers.parse(text, type);
        }
        return ObjectBinder.constant(text, type);
    }

    private static byte @Nullable [] fromBase64(String text) {
        try {
            return Base64.getDecoder().decode(text);
        } catch (IllegalArgumentException _) {
            return null;
        }
    }

    private @Nullable Object fromItems(Tree.Items node, Shape wanted) {
        List<@Nullable Object> items = node.items();
        Shape element = wanted.argument(0);
        if (wanted.raw().isArray()) {
            Object array = Array.newInstance(element.raw(), items.size());
            for (int i = 0; i < items.size(); i++) {
                Array.set(array, i, bindPart(node, i, items.get(i), element));
            }
            return array;
        }
        Collection<@Nullable Object> collection = Containers.collection(wanted, node.isSet());
        for (int i = 0; collection != null && i < items.size(); i++) {
            Object item = bindPart(node, i, items.get(i), element);
            try {
                collection.add(item);
            } catch (RuntimeException e) {
                throw doesNotGoIn(wanted, e).under(node, i);
            }
        }
        return collection;
    }

    private @Nullable Object fromFields(Tree.Fields node, Shape wanted) {
        Map<@Nullable Object, @Nullable Object> map = Containers.map(wanted);
        if (map == null) {
            return new ObjectBinder(this, node).bind(wanted);
        }
        node.fields().forEach((name, value) -> put(map, wanted, node, name, keyNode(name, wanted.argument(0)), value));
        return map;
    }

    private @Nullable Object fromPairs(Tree.Pairs node, Shape wanted) {
        Map<@Nullable Object, @Nullable Object> map = Containers.map(wanted);
        List<@Nullable Object> parts = node.keysAndValues();
        for (int i = 0; map != null && i < parts.size(); i += 2) {
            put(map, wanted, node, i / 2, parts.get(i), parts.get(i + 1));
        }
        return map;
    }

    /** What a JSON key would have been as a value. */
    private Object keyNode(String name, Shape wanted) {
        if (this == JSON && Numbers.isNumeric(wanted.raw())) {
            return new Tree.Decimal(name);
        }
        boolean isFlag = wanted.raw() == Boolean.class && (name.equals("true") || name.equals("false"));
        return this == JSON && isFlag ? Boolean.valueOf(name) : name;
    }

    private void put(
            Map<@Nullable Object, @Nullable Object> map,
            Shape wanted,
            Tree node,
            Object place,
            @Nullable Object keyNode,
            @Nullable Object valueNode) {
        Object key = bindPart(node, place, keyNode, wanted.argument(0));
        Object value = bindPart(node, place, valueNode, wanted.argument(1));
        int sizeBefore = map.size();
        try {
            map.put(key, value);
        } catch (RuntimeException e) {
            throw doesNotGoIn(wanted, e).under(node, place);
        }
        if (map.size() == sizeBefore) {
            throw Refusal.mismatch("has the same " + wanted.argument(0) + " key as an earlier entry")
                    .under(node, place);
        }
    }

    /** Some containers take no null, and sorted ones only what can be compared. */
    private static Refusal doesNotGoIn(Shape container, RuntimeException cause) {
        return Refusal.mismatch("cannot be put in a " + container + " (" + cause + ")");
    }
}
