package dev.cellj.loader.manifest;

import dev.cellj.api.CellJException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;

/**
 * A value of a manifest that knows its place, and so can say what is wrong with it.
 *
 * @param label its path as people write it, such as {@code migrations[0].tag}; empty at the root
 */
record Node(
        Document document,
        JsonPointer pointer,
        String label,
        @Nullable Object value) {
    /** Refuses anything but an object with these keys or fewer. */
    void allowOnly(String... keys) {
        List<String> known = List.of(keys);
        for (String key : object().keySet()) {
            if (!known.contains(key)) {
                String hint = Spelling.nearest(key, known)
                        .map(nearest -> "Did you mean '" + nearest + "'?")
                        .orElse("Remove it. The keys here are " + String.join(", ", known) + ".");
                throw member(key).error("is not a key that CellJ supports. " + hint);
            }
        }
    }

    Optional<Node> optional(String key) {
        return object().containsKey(key) ? Optional.of(member(key)) : Optional.empty();
    }

    Node required(String key) {
        return optional(key).orElseThrow(() -> error("needs the key '" + key + "'."));
    }

    /** The items of the list at the key; none if the key is absent. */
    List<Node> items(String key) {
        return optional(key).map(Node::items).orElse(List.of());
    }

    private List<Node> items() {
        if (!(value instanceof List<?> list)) {
            throw mismatch("a list");
        }
        return IntStream.range(0, list.size())
                .mapToObj(i -> new Node(document, pointer.appendIndex(i), label + "[" + i + "]", list.get(i)))
                .toList();
    }

    @SuppressWarnings("unchecked") // A document makes no other kind of map.
    Map<String, @Nullable Object> object() {
        if (value instanceof Map<?, ?> map) {
            return (Map<String, @Nullable Object>) map;
        }
        throw mismatch("an object");
    }

    void checkText() {
        if (!(value instanceof String text) || text.isEmpty()) {
            throw mismatch("text that is not empty");
        }
    }

    String text() {
        checkText();
        return String.valueOf(value);
    }

    boolean flag() {
        if (value instanceof Boolean flag) {
            return flag;
        }
        throw mismatch("true or false");
    }

    /** An error whose message is this value's place and name, then the predicate. */
    CellJException error(String predicate) {
        return document.error(pointer, (label.isEmpty() ? "the manifest " : "'" + label + "' ") + predicate);
    }

    private Node member(String key) {
        return new Node(
                document, pointer.appendProperty(key), label.isEmpty() ? key : label + "." + key, object().get(key));
    }

    private CellJException mismatch(String expected) {
        String found = switch (value) {
            case Map<?, ?> _ -> "an object";
            case List<?> _ -> "a list";
            case String text -> '"' + text + '"';
            case null, default -> String.valueOf(value);
        };
        return error("is " + found + ", but must be " + expected + ".");
    }
}
