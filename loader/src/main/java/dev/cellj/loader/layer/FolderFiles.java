package dev.cellj.loader.layer;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Reads the files under a folder into memory. */
public final class FolderFiles extends SimpleFileVisitor<Path> {
    private static final int FILE_LIMIT = 50_000;
    private static final int SIZE_LIMIT_MIB = 256;

    private final Path root;
    private final Predicate<Path> skipped;
    private final Predicate<BasicFileAttributes> listed;
    private final List<Path> files = new ArrayList<>();
    private long totalBytes;

    private FolderFiles(Path root, Predicate<Path> skipped, Predicate<BasicFileAttributes> listed) {
        this.root = root;
        this.listed = listed;
        this.skipped = skipped;
    }

    /** The files by relative path. Links are followed; a file or folder that is {@code skipped} is not read. */
    public static Map<String, byte[]> read(Path root, Predicate<Path> skipped) throws IOException {
        Map<String, byte[]> contents = new TreeMap<>();
        for (Path file : list(root, skipped)) {
            contents.put(root.relativize(file).toString().replace(File.separatorChar, '/'), Files.readAllBytes(file));
        }
        return contents;
    }

    /** The files that {@link #read} reads. */
    public static List<Path> list(Path root, Predicate<Path> skipped) throws IOException {
        FolderFiles visitor = new FolderFiles(root, skipped, BasicFileAttributes::isRegularFile);
        Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, visitor);
        return visitor.files;
    }

    /** The files, links and special files. No link is followed, not even the root. */
    public static List<Path> entries(Path root, Predicate<Path> skipped) throws IOException {
        FolderFiles visitor = new FolderFiles(root, skipped, _ -> true);
        Files.walkFileTree(root, visitor);
        return visitor.files;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
        return !folder.equals(root) && skipped.test(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        if (listed.test(attributes) && !skipped.test(file)) {
            totalBytes += attributes.size();
            if (files.size() == FILE_LIMIT || totalBytes > (long) SIZE_LIMIT_MIB << 20) {
                throw new CellJException(
                        ErrorCode.BAD_DEPLOYMENT,
                        "%s passes the limit of %d files or %d MiB at %s. Move out what the Worker does not need."
                                .formatted(root, FILE_LIMIT, SIZE_LIMIT_MIB, root.relativize(file)));
            }
            files.add(file);
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
        if (failure instanceof FileSystemLoopException || skipped.test(file)) {
            return FileVisitResult.CONTINUE;
        }
        throw failure;
    }
}
