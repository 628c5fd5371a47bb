package dev.cellj.assets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.binding.Declaration;
import dev.cellj.spi.binding.WorkerFiles;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the folder of assets holds, once it has passed every check. */
record AssetFolder(List<Asset> assets, Redirects redirects, HeaderRules headerRules) {
    private static final int FILE_LIMIT = 20_000;
    private static final int PATH_LIMIT_BYTES = 1024;
    private static final int RULE_FILE_LIMIT_KIB = 100;
    private static final Pattern ESCAPE = Pattern.compile("%\\p{XDigit}{2}");

    static AssetFolder read(Declaration directory, WorkerFiles files) {
        String folder = directory.folder();
        List<String> paths = files.names().stream()
                .filter(name -> name.startsWith(folder + "/"))
                .map(name -> name.substring(folder.length()))
                .filter(AssetFolder::isVisible)
                .sorted()
                .toList();
        if (paths.isEmpty()) {
            throw directory.error(
                    "is \"%s\", but that folder is missing or has no files. Create or build it beside the manifest."
                            .formatted(directory.text()));
        }
        List<String> served = paths.stream()
                .filter(path -> !path.equals("/" + Redirects.FILE) && !path.equals("/" + HeaderRules.FILE))
                .toList();
        if (served.size() > FILE_LIMIT) {
            throw refusal(folder, "has %d files, over the limit of %d.".formatted(served.size(), FILE_LIMIT));
        }
        served.forEach(path -> check(folder + path, path));
        try {
            Redirects redirects =
                    new Redirects(lines(files, folder + "/" + Redirects.FILE, Redirects.LINE_LIMIT_BYTES));
            HeaderRules headerRules =
                    new HeaderRules(lines(files, folder + "/" + HeaderRules.FILE, HeaderRules.LINE_LIMIT_BYTES));
            AssetReader reader = new AssetReader(files);
            List<Asset> assets = new ArrayList<>();
            for (String path : served) {
                assets.add(reader.read(folder + path, Urls.normalize(path)));
            }
            return new AssetFolder(assets, redirects, headerRules);
        } catch (IOException e) {
            throw new CellJException(ErrorCode.BAD_DEPLOYMENT, "The assets in " + folder + " cannot be read: " + e, e);
        }
    }

    static CellJException refusal(String name, String predicate) {
        return new CellJException(ErrorCode.BAD_DEPLOYMENT, name + " " + predicate);
    }

    /** A JAR's entry may have a doubled slash, which could read as the start of a host in a redirect. */
    private static boolean isVisible(String path) {
        return !path.contains("//") && Stream.of(path.split("/")).noneMatch(WorkerFiles::isHidden);
    }

    private static void check(String name, String path) {
        if (path.endsWith("/.assetsignore")) {
            throw refusal(name, "is not supported, so what it lists would be served. Remove those files, and then it.");
        }
        if ((path + "/").startsWith("/_worker.js/")) {
            throw refusal(name, "is a server's code, which would be served to anyone. Move it out of the assets.");
        }
        if (path.endsWith(".class")) {
            throw refusal(
                    name, "is a class, which would be served to anyone. Give the assets a folder that is no package.");
        }
        if (path.getBytes(UTF_8).length > PATH_LIMIT_BYTES) {
            throw refusal(name, "has a path over the limit of " + PATH_LIMIT_BYTES + " bytes. Shorten it.");
        }
        if (ESCAPE.matcher(path).find()) {
            throw refusal(name, "has a percent escape in its name, so a link to it would lead elsewhere. Rename it.");
        }
    }

    private static List<RuleLine> lines(WorkerFiles files, String name, int lineLimitBytes) throws IOException {
        if (!files.names().contains(name)) {
            return List.of();
        }
        try (InputStream in = files.open(name)) {
            byte[] content = in.readNBytes(RULE_FILE_LIMIT_KIB << 10);
            if (in.read() >= 0) {
                throw refusal(name, "is over the limit of " + RULE_FILE_LIMIT_KIB + " KiB.");
            }
            return RuleLine.allOf(name, content, lineLimitBytes);
        }
    }
}
