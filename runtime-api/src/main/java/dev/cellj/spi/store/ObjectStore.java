package dev.cellj.spi.store;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The port to a bucket. A write that has returned is whole, durable, and seen by every later read and list.
 * Implementations are thread-safe, and interrupting one caller harms no other.
 *
 * <p>A key is made of non-empty segments joined by {@code /}, none of them {@code .} or {@code ..}.
 */
public interface ObjectStore extends AutoCloseable {
    /** How many objects one request can list. */
    int PAGE_SIZE = 1000;

    /** A small object, whole, with the tag that a conditional write needs. */
    Optional<StoredObject> get(String key) throws IOException;

    /**
     * Streams up to {@code length} bytes from the offset; fewer if the object ends first.
     *
     * @throws java.nio.file.NoSuchFileException if there is no such object
     */
    InputStream read(String key, long offset, long length) throws IOException;

    /** Stores an object of any size, replacing any other. After a failure the key has the old object or the new. */
    void put(String key, ObjectContent content) throws IOException;

    /** Stores many objects, sharing what work it can. After a failure any of them may be there. */
    default void putAll(Map<String, ObjectContent> objects) throws IOException {
        for (Map.Entry<String, ObjectContent> object : objects.entrySet()) {
            put(object.getKey(), object.getValue());
        }
    }

    /** Stores a small object if the key is free. Of racing writers, one wins. */
    PutOutcome create(String key, byte[] content);

    /** Replaces a small object if it still has the tag. Of racing writers, one wins. */
    PutOutcome replace(String key, ETag expected, byte[] content);

    /**
     * Lists up to {@code limit} objects, at any depth, in the UTF-8 order of their keys.
     *
     * @param folder empty, or a prefix that ends with {@code /}
     * @param after the last key of the page before, or empty for the first page
     */
    List<ObjectInfo> list(String folder, String after, int limit) throws IOException;

    /** Lists a whole folder, which must be small enough for memory. */
    default List<ObjectInfo> listAll(String folder) throws IOException {
        List<ObjectInfo> objects = new ArrayList<>();
        List<ObjectInfo> page;
        do {
            page = list(folder, objects.isEmpty() ? "" : objects.getLast().key(), PAGE_SIZE);
            objects.addAll(page);
        } while (page.size() == PAGE_SIZE);
        return objects;
    }

    /** Deletes those of the objects that exist. After a crash, any of them may be back. */
    void delete(List<String> keys) throws IOException;

    @Override
    void close();
}
