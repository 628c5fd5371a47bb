package dev.cellj.assets;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The paths that lead to an HTML file. */
enum HtmlHandling {
    AUTO_TRAILING_SLASH,
    FORCE_TRAILING_SLASH,
    DROP_TRAILING_SLASH,
    NONE;

    private static final String HTML = ".html";
    private static final String INDEX = "/index.html";

    /** Where the file is served, unless another has that path. */
    String preferredAddress(String file) {
        if (!appliesTo(file)) {
            return file;
        }
        String stem = stem(file);
        boolean slash = this == FORCE_TRAILING_SLASH || (this == AUTO_TRAILING_SLASH && file.endsWith(INDEX));
        return slash || stem.isEmpty() ? stem + "/" : stem;
    }

    /** The paths that people may try for the file. */
    List<String> spellings(String file) {
        if (!appliesTo(file)) {
            return List.of();
        }
        String stem = stem(file);
        return List.of(stem, stem + "/", stem + HTML, stem + "/index", stem + INDEX);
    }

    /** Of {@code a.html} and {@code a/index.html}, the one that gets an address that both want comes first. */
    Comparator<String> precedence() {
        return Comparator.comparing(file -> file.endsWith(INDEX) == (this == DROP_TRAILING_SLASH));
    }

    /** As a manifest has it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private boolean appliesTo(String file) {
        return this != NONE && file.endsWith(HTML);
    }

    private static String stem(String file) {
        return file.substring(0, file.length() - (file.endsWith(INDEX) ? INDEX : HTML).length());
    }
}
