package dev.cellj.loader.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The state of some files, as far as their attributes tell it. Compare two with {@code equals}. */
public record Stamp(Map<Path, Version> files) {
    /** A file that is missing or out of reach is left out, and so counts as a change when it comes back. */
    static Stamp of(List<Path> paths) {
        Map<Path, Version> files = new HashMap<>();
        for (Path path : paths) {
            try {
                BasicFileAttributes now = attributes(path);
                files.put(path, new Version(now.size(), now.lastModifiedTime(), now.fileKey()));
            } catch (IOException _) {
                // Building says what is wrong with it.
            }
        }
        return new Stamp(files);
    }

    /** A link that leads nowhere has its own, so that removing it is a change. */
    private static BasicFileAttributes attributes(Path path) throws IOException {
        try {
            return Files.readAttributes(path, BasicFileAttributes.class);
        } catch (IOException _) {
            return Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        }
    }

    /** The identity tells a file that was moved into place, even with the same size and time. */
    record Version(
            long sizeBytes, FileTime modified, @Nullable Object identity) {}
}
