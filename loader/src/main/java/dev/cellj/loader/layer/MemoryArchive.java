package dev.cellj.loader.layer;

import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

record MemoryArchive(Path origin, Map<String, byte[]> files) implements Archive {
    @Override
    public Set<String> names() {
        return files.keySet();
    }

    @Override
    public InputStream open(String name) throws IOException {
        byte[] content = files.get(name);
        if (content == null) {
            throw new FileNotFoundException(name + " in " + origin);
        }
        return new ByteArrayInputStream(content);
    }

    @Override
    public void close() {}
}
