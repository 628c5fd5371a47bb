package dev.cellj.api.r2;

import dev.cellj.api.Headers;
import dev.cellj.spi.Utf8;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What is stored beside an object's body, in up to 8,192 UTF-8 bytes. Bad metadata throws {@link IllegalArgumentException}.
 *
 * @param http the values of any of {@link #HTTP_HEADERS}
 * @param storageClass {@code Standard} or {@code InfrequentAccess}; it is kept, and changes nothing
 */
public record R2Metadata(Map<String, String> http, Map<String, String> custom, String storageClass) {
    public static final List<String> HTTP_HEADERS = List.of(
            "Content-Type", "Content-Language", "Content-Disposition", "Content-Encoding", "Cache-Control", "Expires");

    private static final int MAX_BYTES = 8192;
    private static final List<String> STORAGE_CLASSES = List.of("Standard", "InfrequentAccess");
    private static final R2Metadata NONE = new R2Metadata(Map.of(), Map.of(), STORAGE_CLASSES.getFirst());

    public R2Metadata {
        http = Map.copyOf(http);
        custom = Map.copyOf(custom);
        if (!HTTP_HEADERS.containsAll(http.keySet())) {
            throw new IllegalArgumentException(
                    "An object keeps the headers " + HTTP_HEADERS + ", not all of " + http.keySet() + ".");
        }
        if (!STORAGE_CLASSES.contains(storageClass)) {
            throw new IllegalArgumentException(
                    "The storage class '" + storageClass + "' is none of " + STORAGE_CLASSES + ".");
        }
        if (!http.isEmpty() || !custom.isEmpty()) {
            var _ = headersOf(http);
            Utf8.check(
                    String.join(
                            "",
                            Stream.of(http.values(), custom.keySet(), custom.values())
                                    .flatMap(texts -> texts.stream())
                                    .toList()),
                    "metadata",
                    MAX_BYTES);
        }
    }

    public static R2Metadata none() {
        return NONE;
    }

    /** Those of a request's headers that an object keeps. */
    public static R2Metadata of(Headers headers) {
        Map<String, String> http = new HashMap<>();
        HTTP_HEADERS.forEach(name -> headers.get(name).ifPresent(value -> http.put(name, value)));
        return new R2Metadata(http, Map.of(), NONE.storageClass);
    }

    public Optional<String> contentType() {
        return Optional.ofNullable(http.get("Content-Type"));
    }

    /** The HTTP metadata, for a response. */
    public Headers headers() {
        return headersOf(http);
    }

    public R2Metadata contentType(String type) {
        return http("Content-Type", type);
    }

    /** With one of {@link #HTTP_HEADERS}, named in any letter case. */
    public R2Metadata http(String header, String value) {
        String name =
                HTTP_HEADERS.stream().filter(header::equalsIgnoreCase).findAny().orElse(header);
        return new R2Metadata(with(http, name, value), custom, storageClass);
    }

    public R2Metadata custom(String name, String value) {
        return new R2Metadata(http, with(custom, name, value), storageClass);
    }

    public R2Metadata storageClass(String name) {
        return new R2Metadata(http, custom, name);
    }

    private static Headers headersOf(Map<String, String> http) {
        return Headers.of(HTTP_HEADERS.stream()
                .filter(http::containsKey)
                .flatMap(name -> Stream.of(name, http.get(name)))
                .toArray(String[]::new));
    }

    private static Map<String, String> with(Map<String, String> map, String key, String value) {
        Map<String, String> copy = new HashMap<>(map);
        copy.put(key, value);
        return copy;
    }
}
