package dev.cellj.log;

import dev.cellj.spi.store.ObjectInfo;
import dev.cellj.spi.store.ObjectStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Pages through a store's folders. */
final class Listings {
    static final int PAGE_SIZE = 1000;

    private Listings() {}

    static List<ObjectInfo> all(ObjectStore store, String folder) throws IOException {
        List<ObjectInfo> objects = new ArrayList<>();
        List<ObjectInfo> page;
        do {
            page = store.list(folder, objects.isEmpty() ? "" : objects.getLast().key(), PAGE_SIZE);
            objects.addAll(page);
        } while (page.size() == PAGE_SIZE);
        return objects;
    }
}
