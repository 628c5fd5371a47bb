package dev.cellj.ltx.restore;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.ltx.chain.DatabaseState;
import dev.cellj.ltx.chain.LtxChain;
import dev.cellj.ltx.chain.LtxFile;
import dev.cellj.ltx.chain.RestorePlanner;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Turns a folder of LTX files into a SQLite file. */
public final class LtxFolder {
    /** SQLite would apply a file with one of these endings to the restored database, and so damage it. */
    private static final List<String> COMPANION_SUFFIXES = List.of("-wal", "-shm", "-journal");

    private LtxFolder() {}

    /**
     * Restores the newest state. The output appears whole and verified, or not at all.
     *
     * @param folder holds levels ({@code 0/} or {@code 0000/}) or epochs ({@code e1/}), directly or under {@code ltx/}
     * @param output must not exist yet
     * @throws CellJException {@code CORRUPT_DATA} if files are missing or damaged, {@code BAD_SETTING} if a path cannot
     *     be used
     */
    public static RestoreSummary restore(Path folder, Path output) throws IOException {
        checkFree(output);
        Path outputFolder = output.toAbsolutePath().getParent();
        if (outputFolder == null || !Files.isDirectory(outputFolder)) {
            throw new CellJException(
                    ErrorCode.BAD_SETTING,
                    "Cannot write " + output + ": there is no folder " + outputFolder + ". Create it first.");
        }
        List<LtxFile> plan = RestorePlanner.plan(FolderListing.list(folder));
        LtxChain chain = new LtxChain(plan, file -> Files.newInputStream(Path.of(file.key())), outputFolder);
        Path partial = Files.createTempFile(outputFolder, ".restore-", ".tmp");
        try {
            DatabaseState state = write(chain, partial);
            checkFree(output);
            Files.move(partial, output);
            return new RestoreSummary(
                    plan,
                    state.position().txid(),
                    state.sizeBytes(),
                    state.position().checksum());
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private static DatabaseState write(LtxChain chain, Path path) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            DatabaseState state = chain.restoreTo((pageNumber, page) -> {
                file.seek((pageNumber - 1L) * page.length);
                file.write(page);
            });
            // The last page may be the lock page, which is never handed over.
            file.setLength(state.sizeBytes());
            file.getFD().sync();
            return state;
        }
    }

    private static void checkFree(Path output) {
        if (Files.exists(output, NOFOLLOW_LINKS)) {
            throw new CellJException(
                    ErrorCode.BAD_SETTING, output + " already exists. Choose another name, or move it away.");
        }
        for (String suffix : COMPANION_SUFFIXES) {
            Path companion = output.resolveSibling(output.getFileName() + suffix);
            if (Files.exists(companion, NOFOLLOW_LINKS)) {
                throw new CellJException(
                        ErrorCode.BAD_SETTING,
                        "%s exists, and SQLite would take it for part of %s. Choose another name, or move it away."
                                .formatted(companion, output));
            }
        }
    }
}
