package dev.cellj.loader.bundle;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes bundles. The same files and libraries always give the same bytes. */
public final class Packer {
    private Packer() {}

    /**
     * Replaces the output in one step, so that a node that watches its folder never sees half of it. What a node would
     * refuse is refused here, and leaves the output as it was.
     *
     * @param files classes, resources and the manifest, by path
     * @param libraries JARs, in the order in which classes are looked up
     */
    public static void pack(Map<String, byte[]> files, List<Path> libraries, Path output) {
        Format format = Format.required(output);
        Path draft = output.toAbsolutePath()
                .resolveSibling(".cellj-pack-" + ProcessHandle.current().pid());
        try {
            Map<String, byte[]> entries = entries(files, libraries);
            Files.createDirectories(draft.getParent());
            try {
                try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft))) {
                    format.write(entries, out);
                }
                var _ = format.read(draft, output);
                Files.move(draft, output, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new CellJException(ErrorCode.BAD_SETTING, output + " cannot be written: " + e, e);
        }
    }

    private static Map<String, byte[]> entries(Map<String, byte[]> files, List<Path> libraries) throws IOException {
        Map<String, byte[]> entries = new LinkedHashMap<>(new TreeMap<>(files));
        for (Path library : libraries) {
            String name = Bundle.LIB + library.getFileName();
            // A namesake gets a folder, not a new name, from which the name of its module may come.
            for (int n = 2; entries.containsKey(name); n++) {
                name = Bundle.LIB + n + "/" + library.getFileName();
            }
            entries.put(name, Files.readAllBytes(library));
        }
        return entries;
    }
}
