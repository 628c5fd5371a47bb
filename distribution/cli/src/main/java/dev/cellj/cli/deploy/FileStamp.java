package dev.cellj.cli.deploy;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What tells one state of a file from the next. Links are followed, so turning one is a change. */
record FileStamp(
        long sizeBytes, FileTime modified, @Nullable Object identity) {
    /** The stamps of a folder's wanted files, less the hidden ones, which tools use while they copy. */
    static Map<Path, FileStamp> ofFilesIn(Path folder, Predicate<Path> wanted) throws IOException {
        Map<Path, FileStamp> stamps = new TreeMap<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "[!.]*")) {
            for (Path file : files) {
                try {
                    if (wanted.test(file)) {
                        BasicFileAttributes its = Files.readAttributes(file, BasicFileAttributes.class);
                        stamps.put(file, new FileStamp(its.size(), its.lastModifiedTime(), its.fileKey()));
                    }
                } catch (NoSuchFileException _) {
                    // It went after it was listed.
                }
            }
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        }
        return stamps;
    }
}
