package dev.cellj.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.spi.Utf8;
import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/**
 * Walks one value and decides, for every format, what is a value. Subclasses write the parts in which formats differ.
 * Containers are written with no length in front, so one that changes meanwhile cannot yield unreadable bytes.
 */
abstract sealed class ValueWriter permits CborWriter, JsonWriter {
    static final int DEPTH_LIMIT = 256;

    private final JsonGenerator out;
    private final BoundedBytes bytes;
    private int depth;

    ValueWriter(JsonGenerator out, BoundedBytes bytes) {
        this.out = out;
        this.bytes = bytes;
    }

    abstract void writeInt(int number);

    abstract void writeTextual(TextForm form, Object value);

    abstract void writeCollection(Collection<?> collection);

    abstract void writeMap(Map<?, ?> map);

    /** Whether an object of this layout may be written. */
    abstract boolean accepts(Layout layout);

    /** The key under which a member of a sealed interface gives its name. */
    abstract String tagKey(Layout layout);

    final byte[] toBytes(@Nullable Object value) {
        try {
            try (out) {
                write(value);
            }
            return bytes.finish();
        } catch (Refusal refusal) {
            throw refusal.toException();
        }
    }

    final void write(@Nullable Object value) {
        switch (value) {
            case null -> out.writeNull();
            case String text -> writeText(text);
            case Long number -> out.writeNumber(number.longValue());
            case Integer _, Short _, Byte _ -> writeInt(((Number) value).intValue());
            case Boolean flag -> out.writeBoolean(flag);
            case Double number -> out.writeNumber(number.doubleValue());
            case Float number -> out.writeNumber(number.floatValue());
            default -> writeCompound(value);
        }
    }

    /** Writes what is not one of the commonest scalars. */
    void writeCompound(Object value) {
        switch (value) {
            case Record _, Enum<?> _ -> writeObject(value);
            case Collection<?> collection when !Proxy.isProxyClass(value.getClass()) -> writeCollection(collection);
            case Map<?, ?> map when !Proxy.isProxyClass(value.getClass()) -> writeMap(map);
            case byte[] content -> out.writeBinary(content);
            case BigDecimal number -> out.writeNumber(number);
            case BigInteger number -> out.writeNumber(number);
            case Character c -> writeText(c.toString());
            case Optional<?> optional -> writeOptional(optional.orElse(null));
            case OptionalInt optional -> write(optional.isPresent() ? optional.getAsInt() : null);
            case OptionalLong optional -> write(optional.isPresent() ? optional.getAsLong() : null);
            case OptionalDouble optional -> write(optional.isPresent() ? optional.getAsDouble() : null);
            default -> writeOther(value);
        }
    }

    private void writeOther(Object value) {
        TextForm form = TextForm.of(value.getClass());
        if (form != null) {
            writeTextual(form, value);
        } else if (value.getClass().isArray()) {
            writeElements(
                    value,
                    IntStream.range(0, Array.getLength(value))
                            .mapToObj(i -> Array.get(value, i))
                            .iterator());
        } else {
            writeObject(value);
        }
    }

    private void writeOptional(@Nullable Object content) {
        if (content != null && Containers.isOptional(content.getClass())) {
            throw Refusal.unstorable("is an Optional of an Optional, which has no form of its own. Flatten it");
        }
        write(content);
    }

    private void writeObject(Object value) {
        Layout layout = Layout.of(value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass());
        if (!accepts(layout)) {
            throw Refusal.unstorable("is a " + value.getClass().getTypeName()
                    + ", which is not a value. Use records, enums, collections, strings, numbers and times");
        }
        String tag = layout.tag();
        if (tag == null && value instanceof Enum<?> constant) {
            writeText(constant.name());
            return;
        }
        descend();
        out.writeStartObject();
        if (tag != null) {
            writeMember(value, tagKey(layout), tag);
        }
        if (value instanceof Enum<?> constant) {
            writeMember(value, Layout.CONSTANT_KEY, constant.name());
        }
        for (Property property : layout.properties()) {
            if (property.isReadable()) {
                writeMember(value, property.name(), property.get(value));
            }
        }
        out.writeEndObject();
        ascend();
    }

    final void writeText(String text) {
        requireWritable(text);
        byte[] utf8 = text.getBytes(UTF_8);
        out.writeUTF8String(utf8, 0, utf8.length);
    }

    final void writeElements(Object container, Iterator<?> elements) {
        descend();
        out.writeStartArray();
        for (int index = 0; elements.hasNext(); index++) {
            writeElement(container, index, elements.next());
        }
        out.writeEndArray();
        ascend();
    }

    final void writeElement(Object container, int index, @Nullable Object element) {
        try {
            write(element);
        } catch (Refusal refusal) {
            throw refusal.under(container, index);
        }
    }

    final void writeMember(Object container, String name, @Nullable Object member) {
        try {
            requireWritable(name);
            out.writeName(name);
            write(member);
        } catch (Refusal refusal) {
            throw refusal.under(container, name);
        }
    }

    final void descend() {
        if (++depth > DEPTH_LIMIT) {
            throw Refusal.overLimit("is nested more than " + DEPTH_LIMIT + " deep. Use a flatter shape");
        }
    }

    final void ascend() {
        depth--;
    }

    final void requireWritable(String text) {
        long length = Utf8.length(text);
        if (length < 0) {
            throw Refusal.unstorable("is a string with an unpaired surrogate, which is not text."
                    + " Cut strings between code points, and keep binary data in a byte[]");
        }
        bytes.requireRoom(length);
    }
}
