package dev.cellj.loader.layer;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Collectors;

/** A private copy of a JAR. It is unlinked as it opens, so not even a killed process leaves it behind. */
record JarArchive(Path origin, JarFile jar, Set<String> names) implements Archive {
    static JarArchive copyOf(Path origin) throws IOException {
        try (InputStream content = Files.newInputStream(origin)) {
            return copyOf(origin, content);
        }
    }

    static JarArchive copyOf(Path origin, InputStream content) throws IOException {
        Path copy = Files.createTempFile("cellj-", ".jar");
        try {
            try (OutputStream out = Files.newOutputStream(copy)) {
                content.transferTo(out);
            }
            JarFile jar = new JarFile(copy.toFile(), false, JarFile.OPEN_READ | JarFile.OPEN_DELETE, Runtime.version());
            Set<String> names = jar.versionedStream()
                    .filter(entry -> !entry.isDirectory())
                    .map(JarEntry::getName)
                    .collect(Collectors.toUnmodifiableSet());
            return new JarArchive(origin, jar, names);
        } catch (IOException e) {
            Files.deleteIfExists(copy);
            throw e;
        }
    }

    @Override
    public InputStream open(String name) throws IOException {
        if (!names.contains(name)) {
            throw new FileNotFoundException(name + " in " + origin);
        }
        return jar.getInputStream(jar.getJarEntry(name));
    }

    @Override
    public void close() {
        try {
            jar.close();
        } catch (IOException e) {
            System.getLogger("dev.cellj.loader").log(Level.WARNING, "The copy of " + origin + " did not close", e);
        }
    }
}
