package dev.cellj.api;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BiConsumer;

/**
 * Immutable HTTP headers, in order. Names match in any letter case. A name or value that could break out of its line
 * throws {@link IllegalArgumentException}.
 */
public final class Headers {
    private static final Headers NONE = new Headers(new String[0]);

    /** Names and values in turn: for a handful of headers a scan beats a map. */
    private final String[] fields;

    private Headers(String[] fields) {
        this.fields = fields;
    }

    /** Headers from names and values in turn. */
    public static Headers of(String... namesAndValues) {
        if (namesAndValues.length % 2 != 0) {
            throw new IllegalArgumentException("The last header name has no value.");
        }
        String[] fields = namesAndValues.clone();
        for (int i = 0; i < fields.length; i += 2) {
            check(fields[i], fields[i + 1]);
        }
        return fields.length == 0 ? NONE : new Headers(fields);
    }

    /** The first value of the header. */
    public Optional<String> get(String name) {
        for (int i = 0; i < fields.length; i += 2) {
            if (fields[i].equalsIgnoreCase(name)) {
                return Optional.of(fields[i + 1]);
            }
        }
        return Optional.empty();
    }

    /** Every value of the header. */
    public List<String> all(String name) {
        List<String> values = new ArrayList<>();
        forEach((field, value) -> {
            if (field.equalsIgnoreCase(name)) {
                values.add(value);
            }
        });
        return List.copyOf(values);
    }

    public boolean has(String name) {
        return get(name).isPresent();
    }

    /** These headers, with the given value replacing all others of that name. */
    public Headers with(String name, String value) {
        return without(name).plus(name, value);
    }

    /** These headers and one more, as {@code Set-Cookie} needs. */
    public Headers plus(String name, String value) {
        check(name, value);
        String[] longer = Arrays.copyOf(fields, fields.length + 2);
        longer[fields.length] = name;
        longer[fields.length + 1] = value;
        return new Headers(longer);
    }

    public Headers without(String name) {
        if (!has(name)) {
            return this;
        }
        List<String> kept = new ArrayList<>();
        forEach((field, value) -> {
            if (!field.equalsIgnoreCase(name)) {
                kept.add(field);
                kept.add(value);
            }
        });
        return new Headers(kept.toArray(String[]::new));
    }

    /** Visits each name and value, in order. */
    public void forEach(BiConsumer<String, String> visitor) {
        for (int i = 0; i < fields.length; i += 2) {
            visitor.accept(fields[i], fields[i + 1]);
        }
    }

    /** The names alone, since values often hold credentials. */
    @Override
    public String toString() {
        StringJoiner names = new StringJoiner(", ", "Headers[", "]");
        forEach((name, value) -> names.add(name));
        return names.toString();
    }

    private static void check(String name, String value) {
        if (!HttpSyntax.isToken(name)) {
            throw new IllegalArgumentException("'" + name + "' is no header name.");
        }
        if (!HttpSyntax.isFieldValue(value)) {
            throw new IllegalArgumentException("The value of header " + name
                    + " has a control character, or one outside Latin-1. Percent-encode it.");
        }
    }
}
