package dev.cellj.cli.deploy;

import static java.lang.System.Logger.Level.ERROR;
import static java.lang.System.Logger.Level.INFO;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.cellj.api.Body;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.core.CellAdmin;
import dev.cellj.loader.manifest.Manifest.Migration;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.storage.StoredCell;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Keeps each Worker's {@link ClassRecord} in a file, and erases the cells of deleted classes.
 *
 * <p>A record changes only once its version serves, and an erasure is on record before it starts. After a crash or a
 * failure, the Worker's next deployment works out the same record again, or finishes the erasure.
 */
final class StoredClasses {
    private static final System.Logger LOG = System.getLogger(StoredClasses.class.getName());
    private static final int PAGE_CELLS = 1000;

    private final Path folder;
    private final CellAdmin cells;

    StoredClasses(Path folder, CellAdmin cells) {
        this.folder = folder;
        this.cells = cells;
    }

    /** Changes nothing. See {@link ClassRecord#next}. */
    ClassRecord plan(String worker, List<Migration> migrations, Set<String> classes) {
        return read(worker)
                .next(
                        worker,
                        migrations,
                        classes,
                        stored -> cellsOf(worker, stored).findAny().isPresent());
    }

    /** Carries out the plan of a version that now serves, so a failure is only logged. */
    void commit(String worker, ClassRecord plan) {
        try {
            write(worker, plan);
            for (String stored : plan.erasing()) {
                cellsOf(worker, stored).forEach(cells::delete);
                LOG.log(INFO, "Erased the cells of the deleted class " + stored + " of Worker '" + worker + "'.");
            }
            write(worker, plan.erased());
        } catch (IOException | CellJException e) {
            LOG.log(ERROR, "The migrations of Worker '" + worker + "' are unfinished until it is next deployed", e);
        }
    }

    private Stream<CellKey> cellsOf(String worker, String stored) {
        return Stream.iterate(
                        page(stored, ""),
                        page -> !page.isEmpty(),
                        page -> page(stored, page.getLast().key().value()))
                .flatMap(List::stream)
                .map(StoredCell::key)
                .filter(cell -> CellAdmin.belongsTo(worker, cell));
    }

    private List<StoredCell> page(String stored, String after) {
        try {
            return cells.list(stored + ":", after, PAGE_CELLS);
        } catch (IOException e) {
            throw new CellJException(ErrorCode.UNAVAILABLE, "The cells of " + stored + " cannot be listed: " + e, e);
        }
    }

    private ClassRecord read(String worker) {
        try {
            return Body.of(Files.readAllBytes(fileOf(worker))).json(ClassRecord.class);
        } catch (NoSuchFileException _) {
            return ClassRecord.NONE;
        } catch (IOException | CellJException e) {
            throw new CellJException(
                    ErrorCode.CORRUPT_DATA,
                    fileOf(worker) + " cannot be read. Restore it from a backup. " + e.getMessage(),
                    e);
        }
    }

    private void write(String worker, ClassRecord record) throws IOException {
        if (record.equals(read(worker))) {
            return;
        }
        Path draft = Files.createDirectories(folder).resolve(worker + ".tmp");
        Files.write(draft, Body.ofJson(record).bytes(), CREATE, TRUNCATE_EXISTING, WRITE, SYNC);
        Files.move(draft, fileOf(worker), StandardCopyOption.ATOMIC_MOVE);
        for (Path changed : List.of(folder, folder.resolve(".."))) {
            try (FileChannel entries = FileChannel.open(changed)) {
                entries.force(true);
            }
        }
    }

    private Path fileOf(String worker) {
        return folder.resolve(worker + ".json");
    }
}
