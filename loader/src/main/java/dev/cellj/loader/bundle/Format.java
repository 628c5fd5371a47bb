package dev.cellj.loader.bundle;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.Optional;

/** A kind of archive that a bundle can be. */
sealed interface Format permits Zip, TarGz {
    /** The time of every entry that is written, so that the bytes depend on the files alone. */
    LocalDateTime ENTRY_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    static Optional<Format> of(Path file) {
        String name = file.toString();
        if (name.endsWith(".zip")) {
            return Optional.of(new Zip());
        }
        return name.endsWith(".tar.gz") ? Optional.of(new TarGz()) : Optional.empty();
    }

    static Format required(Path file) {
        return of(file).orElseThrow(() -> new CellJException(
                ErrorCode.BAD_SETTING, "A bundle's name ends in .zip or .tar.gz, but " + file + " does not."));
    }

    /** The files by path, in the archive's order. Errors call the file {@code shownAs}. */
    default Map<String, byte[]> read(Path file, Path shownAs) {
        try {
            Contents contents = new Contents(shownAs, Files.size(file));
            readInto(contents, file);
            return contents.files();
        } catch (CellJException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // Commons Compress reports some kinds of damage with unchecked exceptions.
            throw new CellJException(ErrorCode.BAD_DEPLOYMENT, shownAs + " cannot be read as a bundle: " + e, e);
        }
    }

    void readInto(Contents contents, Path file) throws IOException;

    /** Writes the files in their order, and closes the stream. */
    void write(Map<String, byte[]> files, OutputStream out) throws IOException;
}
