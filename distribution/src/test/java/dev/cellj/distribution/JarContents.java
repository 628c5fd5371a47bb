package dev.cellj.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** The files of a JAR, from which to make variants without compiling again. */
record JarContents(Map<String, byte[]> files) {
    static final JarContents EMPTY = new JarContents(Map.of());

    /** Adds another JAR's files, less its module descriptor. */
    JarContents merging(Path jar) throws IOException {
        Map<String, byte[]> merged = new TreeMap<>(files);
        try (ZipInputStream in = new ZipInputStream(Files.newInputStream(jar))) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                if (!entry.isDirectory() && !entry.getName().endsWith("module-info.class")) {
                    merged.put(entry.getName(), in.readAllBytes());
                }
            }
        }
        return new JarContents(merged);
    }

    JarContents with(String name, String text) {
        return with(name, text.getBytes(UTF_8));
    }

    JarContents with(String name, byte[] content) {
        Map<String, byte[]> more = new TreeMap<>(files);
        more.put(name, content);
        return new JarContents(more);
    }

    JarContents without(String name) {
        Map<String, byte[]> fewer = new TreeMap<>(files);
        fewer.remove(name);
        return new JarContents(fewer);
    }

    byte[] bytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                out.putNextEntry(new ZipEntry(file.getKey()));
                out.write(file.getValue());
            }
        }
        return bytes.toByteArray();
    }
}
