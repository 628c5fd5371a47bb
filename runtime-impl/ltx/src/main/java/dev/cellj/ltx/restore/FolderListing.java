package dev.cellj.ltx.restore;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.ltx.chain.LtxFile;
import dev.cellj.ltx.chain.LtxLayout;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the LTX files of one database in a folder, and passes over everything else. */
final class FolderListing {
    private static final Pattern EPOCH = Pattern.compile("e[0-9]+");
    private static final Pattern LEVEL = Pattern.compile("[0-9]|0[0-9a-f]{3}");

    private FolderListing() {}

    /** At least one file, each with its path as its key. */
    static List<LtxFile> list(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new CellJException(
                    ErrorCode.BAD_SETTING, folder + " is not a folder. Give the folder that holds the LTX levels.");
        }
        List<List<LtxFile>> histories = new ArrayList<>();
        for (Path root : List.of(folder, folder.resolve("ltx"))) {
            if (Files.isDirectory(root)) {
                histories.add(levels(root, ""));
                histories.add(epochs(root));
            }
        }
        histories.removeIf(List::isEmpty);
        if (histories.isEmpty()) {
            throw new CellJException(
                    ErrorCode.CORRUPT_DATA,
                    folder + " holds no LTX files. Give a folder that has ltx/0/, 0000/ or ltx/e1/0000/ in it.");
        }
        if (histories.size() > 1) {
            throw new CellJException(
                    ErrorCode.BAD_SETTING,
                    "%s holds LTX files in two layouts, such as %s and %s. Move one of them away."
                            .formatted(
                                    folder,
                                    histories.get(0).getFirst().key(),
                                    histories.get(1).getFirst().key()));
        }
        return histories.getFirst();
    }

    private static List<LtxFile> epochs(Path root) throws IOException {
        List<LtxFile> files = new ArrayList<>();
        try (DirectoryStream<Path> epochs = Files.newDirectoryStream(root, foldersNamed(EPOCH))) {
            for (Path epoch : epochs) {
                files.addAll(levels(epoch, epoch.getFileName() + "/"));
            }
        }
        return files;
    }

    private static List<LtxFile> levels(Path parent, String keyPrefix) throws IOException {
        List<LtxFile> files = new ArrayList<>();
        try (DirectoryStream<Path> levels = Files.newDirectoryStream(parent, foldersNamed(LEVEL))) {
            for (Path level : levels) {
                try (DirectoryStream<Path> paths = Files.newDirectoryStream(level, "[!.]*.ltx")) {
                    for (Path path : paths) {
                        String key = keyPrefix + level.getFileName() + "/" + path.getFileName();
                        LtxLayout.parse(key, Files.size(path)).ifPresent(file -> files.add(at(path, file)));
                    }
                }
            }
        }
        return files;
    }

    private static LtxFile at(Path path, LtxFile file) {
        return new LtxFile(
                path.toString(), file.epoch(), file.level(), file.minTxid(), file.maxTxid(), file.sizeBytes());
    }

    private static DirectoryStream.Filter<Path> foldersNamed(Pattern name) {
        return path -> name.matcher(String.valueOf(path.getFileName())).matches() && Files.isDirectory(path);
    }
}
