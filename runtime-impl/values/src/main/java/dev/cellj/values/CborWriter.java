package dev.cellj.values;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.dataformat.cbor.CBORGenerator;

/** Writes the stored format. */
final class CborWriter extends ValueWriter {
    private final CBORGenerator cbor;

    private CborWriter(CBORGenerator cbor, BoundedBytes bytes) {
        super(cbor, bytes);
        this.cbor = cbor;
    }

    static byte[] encode(@Nullable Object value) {
        BoundedBytes bytes = new BoundedBytes(Cbor.SIZE_LIMIT_BYTES);
        var generator = (CBORGenerator) Cbor.factory().createGenerator(ObjectWriteContext.empty(), bytes);
        return new CborWriter(generator, bytes).toBytes(value);
    }

    @Override
    void writeInt(int number) {
        if (number >= 0) {
            cbor.writeNumberUnsigned(number); // The one call that picks the shortest form.
        } else {
            cbor.writeNumber(number);
        }
    }

    @Override
    void writeTextual(TextForm form, Object value) {
        if (value instanceof Instant instant) {
            writeInstant(instant);
        } else if (value instanceof UUID uuid) {
            cbor.writeTag(Cbor.UUID_TAG);
            cbor.writeBinary(ByteBuffer.allocate(2 * Long.BYTES)
                    .putLong(uuid.getMostSignificantBits())
                    .putLong(uuid.getLeastSignificantBits())
                    .array());
        } else if (form == TextForm.URI) {
            cbor.writeTag(Cbor.URI_TAG);
            writeText(value.toString());
        } else {
            cbor.writeTag(Cbor.LABELLED_TAG);
            cbor.writeStartArray(value, 2);
            writeText(form.name());
            writeText(form.format(value));
            cbor.writeEndArray();
        }
    }

    @Override
    void writeCollection(Collection<?> collection) {
        if (collection instanceof Set) {
            cbor.writeTag(Cbor.SET_TAG);
        }
        writeElements(collection, collection.iterator());
    }

    @Override
    void writeMap(Map<?, ?> map) {
        descend();
        if (hasOnlyStringKeys(map)) {
            cbor.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                if (!(entry.getKey() instanceof String name)) {
                    throw new ConcurrentModificationException("A map changed while it was being copied.");
                }
                writeMember(map, name, entry.getValue());
            }
            cbor.writeEndObject();
        } else {
            cbor.writeTag(Cbor.PAIRS_TAG);
            cbor.writeStartArray();
            int index = 0;
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                writeElement(map, index, entry.getKey());
                writeElement(map, index++, entry.getValue());
            }
            cbor.writeEndArray();
        }
        ascend();
    }

    @Override
    boolean accepts(Layout layout) {
        return layout.kind() == Layout.Kind.RECORD || layout.kind() == Layout.Kind.ENUM;
    }

    @Override
    String tagKey(Layout layout) {
        return Layout.TAG_KEY;
    }

    /** Jackson would spend nine bytes on each key, so it sees only the last number, and takes that for the value. */
    private void writeInstant(Instant instant) {
        byte[] start = ByteBuffer.allocate(4 + Long.BYTES)
                .put((byte) 0xA2) // A map of two.
                .put((byte) Cbor.SECONDS_KEY)
                .put((byte) (instant.getEpochSecond() < 0 ? 0x3B : 0x1B))
                .putLong(instant.getEpochSecond() < 0 ? ~instant.getEpochSecond() : instant.getEpochSecond())
                .put((byte) (0x20 | ~Cbor.NANOS_KEY))
                .array();
        cbor.writeTag(Cbor.TIME_TAG);
        cbor.writeBytes(start, 0, start.length);
        writeInt(instant.getNano());
    }

    private static boolean hasOnlyStringKeys(Map<?, ?> map) {
        for (Object key : map.keySet()) {
            if (!(key instanceof String)) {
                return false;
            }
        }
        return true;
    }
}
