package dev.cellj.spi.binding;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;

/** The files of the JAR, bundle or project that has a Worker's manifest. They never change. Thread-safe. */
public interface WorkerFiles {
    WorkerFiles NONE = new WorkerFiles() {
        @Override
        public Set<String> names() {
            return Set.of();
        }

        @Override
        public InputStream open(String name) throws IOException {
            throw new FileNotFoundException(name);
        }
    };

    /** The paths of the files, with {@code /} between names. */
    Set<String> names();

    InputStream open(String name) throws IOException;

    /** Whether a file or folder of this name is kept from Workers. Two names with a leading dot belong to web sites. */
    static boolean isHidden(String name) {
        return name.startsWith(".") && !name.equals(".well-known") && !name.equals(".assetsignore");
    }
}
