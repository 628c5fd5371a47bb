package dev.cellj.loader.manifest;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The top-level keys of a manifest that CellJ itself does not read. Only a node knows whether a plugin does. */
public final class PluginKeys {
    private final Node root;

    PluginKeys(Node root) {
        this.root = root;
    }

    /**
     * Their JSON values, in the manifest's order.
     *
     * @param known the keys that the node's plugins read
     * @throws dev.cellj.api.CellJException {@link dev.cellj.api.ErrorCode#BAD_MANIFEST} if there is any other
     */
    public Map<String, @Nullable Object> values(Set<String> known) {
        root.allowOnly(
                Stream.concat(ManifestSchema.KEYS.stream(), known.stream().sorted())
                        .toArray(String[]::new));
        Map<String, @Nullable Object> values = new LinkedHashMap<>(root.object());
        ManifestSchema.KEYS.forEach(values::remove);
        return values;
    }
}
