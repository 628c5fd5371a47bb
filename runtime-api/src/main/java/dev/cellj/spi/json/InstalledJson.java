package dev.cellj.spi.json;

import org.jspecify.annotations.Nullable;

/** Holds the process's {@link JsonCodec}. */
public final class InstalledJson {
    private static volatile @Nullable JsonCodec codec;

    private InstalledJson() {}

    /** Called by the host before any Worker runs. */
    public static void install(JsonCodec hostCodec) {
        codec = hostCodec;
    }

    /** The installed codec. Throws {@link IllegalStateException} outside a CellJ node. */
    public static JsonCodec codec() {
        JsonCodec installed = codec;
        if (installed == null) {
            throw new IllegalStateException("JSON bodies need a CellJ node, and none has started in this process.");
        }
        return installed;
    }
}
