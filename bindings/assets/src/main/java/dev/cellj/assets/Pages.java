package dev.cellj.assets;

import dev.cellj.api.Headers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Every path that leads to a file, worked out when the Worker is deployed. A request's path is only ever a key here, so
 * dots and doubled slashes in it lead nowhere.
 */
final class Pages {
    private final Map<String, Page> byPath = new HashMap<>();
    /** The deepest first. */
    private final List<Fallback> fallbacks;

    /**
     * A file at the one address where it is served.
     *
     * @param headers those that it has at that address
     * @param guarded whether only the Worker may hand it out
     */
    record Page(Asset asset, String address, Headers headers, boolean guarded) {}

    private record Fallback(String folder, Page page) {}

    Pages(AssetsConfig config, AssetFolder folder) {
        HtmlHandling html = config.htmlHandling();
        List<Asset> assets = folder.assets().stream()
                .sorted(Comparator.comparing(Asset::path, html.precedence()))
                .toList();
        // A file's own path is never given to another, so each has an address to fall back on.
        Set<String> taken = assets.stream().map(Asset::path).collect(Collectors.toCollection(HashSet::new));
        List<Page> pages = new ArrayList<>();
        for (Asset asset : assets) {
            String preferred = html.preferredAddress(asset.path());
            String address = taken.add(preferred) ? preferred : asset.path();
            Page page = new Page(
                    asset,
                    address,
                    folder.headerRules().apply(address, asset.headers()),
                    config.workerFirst().guards(asset.path(), address));
            pages.add(page);
            byPath.put(address, page);
            byPath.put(asset.path(), page);
        }
        for (Page page : pages) {
            html.spellings(page.asset.path()).forEach(path -> byPath.putIfAbsent(path, page));
        }
        fallbacks = pages.stream()
                .filter(page -> config.notFoundHandling().isFallback(page.asset.path()))
                .map(page -> new Fallback(folderOf(page.asset.path()), page))
                .sorted(Comparator.comparingInt(fallback -> -fallback.folder.length()))
                .toList();
    }

    Optional<Page> at(String path) {
        return Optional.ofNullable(byPath.get(path));
    }

    /** The page that stands in for a missing one. */
    Optional<Page> fallbackFor(String path) {
        return fallbacks.stream()
                .filter(fallback -> path.startsWith(fallback.folder))
                .findFirst()
                .map(Fallback::page);
    }

    private static String folderOf(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }
}
