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
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Keeps each Worker's {@link ClassRecord} in a file, and erases the cells of deleted classes.
 *
 * <p>A new record is durable as a proposal before its version serves, and replaces the old one afterwards. So a version
 * that is refused erases nothing, and no cell is stored under a name that a crash could forget. An erasure is on record
 * before it starts, and the Worker's next deployment finishes it.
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

    /**
     * Works out the record of a version that is about to start, and makes it durable. See {@link ClassRecord#next}.
     *
     * @throws CellJException if the version must not serve
     */
    ClassRecord propose(String worker, List<Migration> migrations, Set<String> classes) {
        Predicate<String> hasCells = stored -> cellsOf(worker, stored).findAny().isPresent();
        try {
            settleEarlierProposal(worker, hasCells);
            ClassRecord plan = read(fileOf(worker)).next(worker, migrations, classes, hasCells);
            if (Files.notExists(fileOf(worker))) {
                checkNoRecordIsLost(worker, plan, hasCells);
            }
            writeIfNew(worker, plan, proposalOf(worker));
            return plan;
        } catch (IOException e) {
            throw new CellJException(
                    ErrorCode.UNAVAILABLE,
                    "The classes of Worker '%s' cannot be recorded. Make %s writable, and deploy again: %s"
                            .formatted(worker, folder, e),
                    e);
        }
    }

    /** Carries out the proposal of a version that now serves. A failure loses nothing, so it is only logged. */
    void commit(String worker, ClassRecord plan) {
        try {
            if (Files.exists(proposalOf(worker))) {
                move(proposalOf(worker), fileOf(worker));
            }
            for (String stored : plan.erasing()) {
                cellsOf(worker, stored).forEach(cells::delete);
                LOG.log(INFO, "Erased the cells of the deleted class " + stored + " of Worker '" + worker + "'.");
            }
            writeIfNew(worker, plan.erased(), fileOf(worker));
        } catch (IOException | CellJException e) {
            LOG.log(ERROR, "The migrations of Worker '" + worker + "' are unfinished until it is next deployed", e);
        }
    }

    /** One that was never committed stands if cells depend on it. Otherwise the manifest can say it all again. */
    private void settleEarlierProposal(String worker, Predicate<String> hasCells) throws IOException {
        Path proposal = proposalOf(worker);
        if (!Files.exists(proposal)) {
            return;
        }
        ClassRecord committed = read(fileOf(worker));
        if (read(proposal).storedAs().values().stream()
                .filter(stored -> !committed.storedAs().containsValue(stored))
                .anyMatch(hasCells)) {
            move(proposal, fileOf(worker));
        } else {
            Files.delete(proposal);
        }
    }

    /** Without its record, a class that was made anew would open empty under its first name. */
    private void checkNoRecordIsLost(String worker, ClassRecord plan, Predicate<String> hasCells) {
        for (String name : plan.storedAs().keySet()) {
            String second = name + "_2";
            if (!plan.storedAs().containsValue(second) && hasCells.test(second)) {
                throw new CellJException(
                        ErrorCode.CORRUPT_DATA,
                        "Worker '%s' has cells stored as %s, but %s is missing. Restore it from a backup."
                                .formatted(worker, second, fileOf(worker)));
            }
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

    private static ClassRecord read(Path file) {
        try {
            return Body.of(Files.readAllBytes(file)).json(ClassRecord.class);
        } catch (NoSuchFileException _) {
            return ClassRecord.NONE;
        } catch (IOException | CellJException e) {
            throw new CellJException(
                    ErrorCode.CORRUPT_DATA, file + " cannot be read. Restore it from a backup. " + e.getMessage(), e);
        }
    }

    private void writeIfNew(String worker, ClassRecord record, Path file) throws IOException {
        if (record.equals(read(fileOf(worker)))) {
            return;
        }
        Path draft = Files.createDirectories(folder).resolve(worker + ".tmp");
        Files.write(draft, Body.ofJson(record).bytes(), CREATE, TRUNCATE_EXISTING, WRITE, SYNC);
        move(draft, file);
    }

    private void move(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        for (Path changed : List.of(folder, folder.resolve(".."))) {
            try (FileChannel entries = FileChannel.open(changed)) {
                entries.force(true);
            }
        }
    }

    private Path fileOf(String worker) {
        return folder.resolve(worker + ".json");
    }

    private Path proposalOf(String worker) {
        return folder.resolve(worker + ".proposed");
    }
}
