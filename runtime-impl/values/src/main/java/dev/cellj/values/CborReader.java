package dev.cellj.values;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.dataformat.cbor.CBORParser;

/** Parses the stored format into a {@link Tree}. */
final class CborReader {
    private CborReader() {}

    static @Nullable Object parse(byte[] cbor) {
        try (JsonParser in = Cbor.factory().createParser(ObjectReadContext.empty(), cbor)) {
            in.nextToken();
            Object tree = node(in);
            if (in.nextToken() != null) {
                throw new StreamReadException(in, "More follows the value");
            }
            return tree;
        } catch (JacksonException | DateTimeException | IllegalArgumentException | ArithmeticException e) {
            throw corrupt(cbor, e);
        }
    }

    static int count(byte[] cbor) {
        try (JsonParser in = Cbor.factory().createParser(ObjectReadContext.empty(), cbor)) {
            int values = 0;
            for (JsonToken token; (token = in.nextToken()) != null; ) {
                if (token.isScalarValue() || token.isStructStart()) {
                    values++;
                }
            }
            return values;
        } catch (JacksonException | IllegalArgumentException | ArithmeticException e) {
            throw corrupt(cbor, e);
        }
    }

    private static CellJException corrupt(byte[] cbor, RuntimeException e) {
        String cause = e instanceof JacksonException jackson ? jackson.getOriginalMessage() : e.getMessage();
        return new CellJException(
                ErrorCode.CORRUPT_DATA, "These " + cbor.length + " bytes are no stored value: " + cause, e);
    }

    private static @Nullable Object node(JsonParser in) {
        int tag = ((CBORParser) in).getCurrentTag();
        return switch (in.currentToken()) {
            case VALUE_NULL -> null;
            case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> in.getNumberValueExact();
            case VALUE_STRING -> tagged(in, tag, in.getString());
            case VALUE_EMBEDDED_OBJECT -> tagged(in, tag, in.getEmbeddedObject());
            case START_OBJECT -> tagged(in, tag, Tree.readFields(in, CborReader::node));
            case START_ARRAY -> tagged(in, tag, new Tree.Items(Tree.readItems(in, CborReader::node), false));
            case null, default -> throw new StreamReadException(in, "A value is missing");
        };
    }

    private static Object tagged(JsonParser in, int tag, @Nullable Object content) {
        Object node = switch (content) {
            case String _, byte[] _, Tree _ when tag == Cbor.NO_TAG -> content;
            case String text when tag == Cbor.URI_TAG -> TextForm.URI.parse(text);
            case byte[] bytes when tag == Cbor.UUID_TAG && bytes.length == 2 * Long.BYTES -> uuid(bytes);
            case Tree.Fields time when tag == Cbor.TIME_TAG -> instant(time);
            case Tree.Items list -> taggedList(tag, list.items());
            case null, default -> null;
        };
        if (node == null) {
            throw new StreamReadException(in, "An item with tag " + tag + " is malformed or unknown");
        }
        return node;
    }

    private static @Nullable Object taggedList(int tag, List<@Nullable Object> items) {
        return switch (tag) {
            case Cbor.SET_TAG -> new Tree.Items(items, true);
            case Cbor.PAIRS_TAG -> items.size() % 2 == 0 ? new Tree.Pairs(items) : null;
            case Cbor.LABELLED_TAG ->
                items.size() == 2 && items.get(0) instanceof String label && items.get(1) instanceof String text
                        ? TextForm.valueOf(label).parse(text)
                        : null;
            default -> null;
        };
    }

    private static UUID uuid(byte[] bytes) {
        ByteBuffer halves = ByteBuffer.wrap(bytes);
        return new UUID(halves.getLong(), halves.getLong());
    }

    private static @Nullable Instant instant(Tree.Fields time) {
        return time.fields().get("" + Cbor.SECONDS_KEY) instanceof Number seconds
                        && time.fields().get("" + Cbor.NANOS_KEY) instanceof Number nanos
                ? Instant.ofEpochSecond(seconds.longValue(), nanos.longValue())
                : null;
    }
}
