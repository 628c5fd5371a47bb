package dev.cellj.local;

import dev.cellj.disk.Disk;
import dev.cellj.log.Folders;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** On a disk, a name comes or goes durably once the folders above it are synced. */
record DiskFolders(Disk disk) implements Folders {
    @Override
    public void erase(String folder) throws IOException {
        String path = folder.substring(0, folder.length() - 1);
        deleteTree(path);
        if (disk.stat(path).isPresent()) {
            throw new IOException("The folder " + folder + " gained files while it was being deleted");
        }
        confirm(List.of(path));
    }

    @Override
    public void confirm(Collection<String> keys) throws IOException {
        Set<String> above = new LinkedHashSet<>();
        for (String key : keys) {
            String folder = key;
            do {
                folder = folder.substring(0, Math.max(folder.lastIndexOf('/'), 0));
            } while (above.add(folder));
        }
        disk.syncAll(above);
    }

    private void deleteTree(String path) throws IOException {
        Optional<Disk.Entry> entry = disk.stat(path);
        if (entry.isEmpty()) {
            return;
        }
        if (entry.get().isFolder()) {
            for (String name : disk.list(path)) {
                deleteTree(path + "/" + name);
            }
        }
        disk.delete(path);
    }
}
