package dev.cellj.values;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Builds a record, enum, sealed member or bean from named fields. Null stands for "does not fit". */
record ObjectBinder(Binder binder, Tree.Fields node) {
    /** The constant of an enum, or of the one enum in a sealed interface that has it. */
    static @Nullable Object constant(String name, Class<?> type) {
        Layout layout = Layout.of(type);
        if (layout.kind() == Layout.Kind.ENUM) {
            Object constant = layout.constants().get(name);
            if (constant == null) {
                throw noneOf(name, type, layout.constants().keySet());
            }
            return constant;
        }
        List<Object> found = layout.members().values().stream()
                .flatMap(Collection::stream)
                .map(member -> Layout.of(member).constants().get(name))
                .filter(Objects::nonNull)
                .toList();
        return found.size() == 1 ? found.getFirst() : null;
    }

    @Nullable
    Object bind(Shape wanted) {
        Layout layout = Layout.of(wanted.raw());
        String tag = tag(layout);
        if (tag != null && layout.isSibling(tag)) {
            throw Refusal.mismatch("is a " + tag + ", but " + wanted + " is wanted");
        }
        return switch (layout.kind()) {
            case RECORD -> record(layout, wanted);
            case ENUM ->
                tag != null && node.fields().get(Layout.CONSTANT_KEY) instanceof String name
                        ? constant(name, wanted.raw())
                        : null;
            case BEAN -> binder == Binder.JSON ? bean(layout, wanted) : null;
            case OTHER -> layout.members().isEmpty() ? null : member(layout, tag, wanted);
        };
    }

    private @Nullable String tag(Layout layout) {
        Map<String, @Nullable Object> fields = node.fields();
        if (fields.get(Layout.TAG_KEY) instanceof String tag) {
            return tag;
        }
        return binder == Binder.JSON
                        && fields.get(Layout.JSON_TAG_KEY) instanceof String tag
                        && !layout.has(Layout.JSON_TAG_KEY)
                ? tag
                : null;
    }

    private @Nullable Object member(Layout family, @Nullable String tag, Shape wanted) {
        if (tag == null) {
            throw Refusal.mismatch("has no \"" + (binder == Binder.JSON ? Layout.JSON_TAG_KEY : Layout.TAG_KEY)
                    + "\" to say which " + wanted + " it is: "
                    + family.members().keySet());
        }
        Set<Class<?>> named = family.members().get(tag);
        if (named == null) {
            throw noneOf(tag, wanted.raw(), family.members().keySet());
        }
        if (named.size() > 1) {
            throw Refusal.mismatch("is a " + tag + ", which could be any of " + named + ". Rename the newer one");
        }
        return binder.bind(node, wanted.narrow(named.iterator().next()));
    }

    private Object record(Layout layout, Shape wanted) {
        List<Property> components = layout.properties();
        @Nullable Object[] arguments = new Object[components.size()];
        for (int i = 0; i < arguments.length; i++) {
            String name = components.get(i).name();
            Shape shape = wanted.resolve(components.get(i).type());
            Object field = node.fields().get(name);
            arguments[i] = field != null || node.fields().containsKey(name) || Containers.isOptional(shape.raw())
                    ? binder.bindPart(node, name, field, shape)
                    : Containers.absent(shape);
        }
        return layout.construct(arguments);
    }

    private Object bean(Layout layout, Shape wanted) {
        Object bean = layout.construct();
        for (Property property : layout.properties()) {
            String name = property.name();
            if (property.isWritable() && node.fields().containsKey(name)) {
                property.set(
                        bean, binder.bindPart(node, name, node.fields().get(name), wanted.resolve(property.type())));
            }
        }
        return bean;
    }

    private static Refusal noneOf(String name, Class<?> type, Set<String> known) {
        return Refusal.mismatch("is \"" + Refusal.shorten(name) + "\", but a " + type.getSimpleName() + " is one of "
                + new TreeSet<>(known));
    }
}
