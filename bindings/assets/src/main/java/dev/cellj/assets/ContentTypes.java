package dev.cellj.assets;

import static java.util.Map.entry;

import java.net.URLConnection;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A file's content type, by its extension. */
final class ContentTypes {
    /** Those of the web that the JDK lacks. */
    private static final Map<String, String> WEB = Map.ofEntries(
            entry("apng", "image/apng"),
            entry("atom", "application/atom+xml"),
            entry("avif", "image/avif"),
            entry("cjs", "text/javascript"),
            entry("ico", "image/vnd.microsoft.icon"),
            entry("ics", "text/calendar"),
            entry("jsonld", "application/ld+json"),
            entry("map", "application/json"),
            entry("mjs", "text/javascript"),
            entry("otf", "font/otf"),
            entry("rss", "application/rss+xml"),
            entry("ttf", "font/ttf"),
            entry("vtt", "text/vtt"),
            entry("webmanifest", "application/manifest+json"),
            entry("woff", "font/woff"),
            entry("woff2", "font/woff2"),
            entry("xhtml", "application/xhtml+xml"),
            entry("yaml", "application/yaml"),
            entry("yml", "application/yaml"));

    private ContentTypes() {}

    static Optional<String> of(String path) {
        int dot = path.lastIndexOf('.');
        if (dot <= path.lastIndexOf('/')) {
            return Optional.empty();
        }
        String extension = path.substring(dot + 1).toLowerCase(Locale.ROOT);
        return Optional.ofNullable(WEB.get(extension))
                .or(() -> Optional.ofNullable(URLConnection.getFileNameMap().getContentTypeFor("." + extension)))
                .map(type -> type.startsWith("text/") ? type + "; charset=utf-8" : type);
    }
}
