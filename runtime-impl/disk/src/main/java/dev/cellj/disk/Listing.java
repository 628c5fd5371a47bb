package dev.cellj.disk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.spi.store.ObjectInfo;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * One page of a store's keys. It reads only the folders that lead to the page, and looks only at the entries on it.
 *
 * <p>A folder sorts as its name and a slash, which is never before its bare name. So every name is queued as if it
 * were a file, and is queued again with the slash if it turns out to be a folder.
 */
final class Listing {
    private final Disk disk;
    private final String hidden;
    private final Candidate after;
    private final int limit;
    private final Queue<Candidate> queue = new PriorityQueue<>();

    Listing(Disk disk, String hidden, String after, int limit) {
        this.disk = disk;
        this.hidden = hidden;
        this.after = new Candidate(after);
        this.limit = limit;
    }

    List<ObjectInfo> of(String folder) throws IOException {
        List<ObjectInfo> page = new ArrayList<>();
        queue.add(new Candidate(folder));
        while (page.size() < limit && !queue.isEmpty()) {
            Candidate next = queue.remove();
            if (next.path.isEmpty() || next.path.endsWith("/")) {
                enter(next.path);
                continue;
            }
            disk.stat(next.path).ifPresent(entry -> {
                if (entry.isFolder()) {
                    queue.add(new Candidate(next.path + "/"));
                } else if (next.compareTo(after) > 0) {
                    page.add(new ObjectInfo(next.path, entry.sizeBytes()));
                }
            });
        }
        return page;
    }

    private void enter(String prefix) throws IOException {
        for (String name : disk.list(DiskPaths.parent(prefix))) {
            String path = prefix + name;
            // '0' follows '/', so this bounds every key at or under the path.
            if (!path.equals(hidden) && new Candidate(path + '0').compareTo(after) > 0) {
                queue.add(new Candidate(path));
            }
        }
    }

    private static final class Candidate implements Comparable<Candidate> {
        private final String path;
        private final byte[] utf8;

        Candidate(String path) {
            this.path = path;
            this.utf8 = path.getBytes(UTF_8);
        }

        @Override
        public int compareTo(Candidate other) {
            return Arrays.compareUnsigned(utf8, other.utf8);
        }
    }
}
