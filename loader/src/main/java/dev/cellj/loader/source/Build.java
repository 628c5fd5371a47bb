package dev.cellj.loader.source;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.loader.bundle.Bundle;
import dev.cellj.loader.bundle.Packer;
import dev.cellj.loader.layer.Archive;
import dev.cellj.loader.manifest.Manifest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A project, built.
 *
 * @param files its classes, resources and manifest, by path
 * @param libraries its JARs, in the order in which classes are looked up
 */
public record Build(Path origin, Map<String, byte[]> files, List<Path> libraries) {
    /** The same archives as {@link Bundle#open} gives for the bundle of this build. The caller closes them. */
    public List<Archive> open() {
        List<Archive> archives = new ArrayList<>(Archive.allOf(libraries));
        archives.addFirst(Archive.of(origin, files));
        return archives;
    }

    /** The manifest among the files. */
    public Manifest manifest() {
        return Manifest.from(Archive.of(origin, files));
    }

    /** Writes it as a bundle. See {@link Packer#pack}. */
    public void packInto(Path bundle) {
        // A folder of secrets inside the project would be packed as resources.
        List<String> secrets = manifest().secrets();
        for (String path : files.keySet()) {
            if (secrets.contains(path.substring(path.lastIndexOf('/') + 1))) {
                throw new CellJException(
                        ErrorCode.BAD_DEPLOYMENT,
                        path + " has the name of a declared secret, so it is not packed. Move it out of the project.");
            }
        }
        Packer.pack(files, libraries, bundle);
    }
}
