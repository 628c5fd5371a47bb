package dev.cellj.loader.plugin;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Puts each plugin after those that it requires. */
final class Requirements {
    private Requirements() {}

    /** Throws if a required plugin is absent, or if some require each other. The names must be unique. */
    static List<LoadedPlugin> order(List<LoadedPlugin> plugins) {
        checkPresent(plugins);
        Map<String, LoadedPlugin> ordered = new LinkedHashMap<>();
        List<LoadedPlugin> waiting = new ArrayList<>(plugins);
        while (!waiting.isEmpty()) {
            LoadedPlugin next = waiting.stream()
                    .filter(plugin -> ordered.keySet().containsAll(plugin.requires()))
                    .findFirst()
                    .orElseThrow(() -> new CellJException(
                            ErrorCode.BAD_DEPLOYMENT,
                            "None of the plugins %s can start first, since what they require goes in a circle."
                                    .formatted(waiting.stream()
                                            .map(LoadedPlugin::name)
                                            .toList())));
            waiting.remove(next);
            ordered.put(next.name(), next);
        }
        return List.copyOf(ordered.values());
    }

    private static void checkPresent(List<LoadedPlugin> plugins) {
        Set<String> present = plugins.stream().map(LoadedPlugin::name).collect(Collectors.toSet());
        for (LoadedPlugin plugin : plugins) {
            for (String required : plugin.requires()) {
                if (!present.contains(required)) {
                    throw new CellJException(
                            ErrorCode.BAD_DEPLOYMENT,
                            "The plugin '%s' in %s requires the plugin '%s'. Put that one's JAR beside it."
                                    .formatted(plugin.name(), plugin.origin(), required));
                }
            }
        }
    }
}
