package dev.cellj.disk;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * Changes the keys of a store atomically, among any threads and processes, with no lock that a frozen one could hold.
 *
 * <p>A writer first places a claim on its key, then revokes all other claims on that key, then checks its condition,
 * and then commits with one rename that needs its claim to be there still. Of two writers whose claims overlap, the
 * later sees the earlier and revokes it. So nobody changes a key between another's check and commit, and a writer that
 * wakes from a pause finds its claim gone and starts again.
 *
 * <p>The claim of a put is its staged file, which is renamed to the key, or back to where it was staged. The claim of
 * a delete is a folder, into which the object is renamed. Revoking a claim is always safe, for anyone.
 */
final class Claims {
    private static final int TRY_LIMIT = 200;
    private static final long PAUSE_STEP_NANOS = 100_000;
    private static final char SEPARATOR = '+';
    private static final String DELETED = "/deleted";

    private final Disk disk;
    private final String folder;

    private Claims(Disk disk, String folder) {
        this.disk = disk;
        this.folder = folder;
    }

    /** Revokes every claim, since some may be of writers that died. */
    static Claims open(Disk disk, String folder) throws IOException {
        disk.createFolders(folder);
        Claims claims = new Claims(disk, folder);
        for (String name : disk.list(folder)) {
            claims.revoke(name);
        }
        return claims;
    }

    /** Moves the staged file to the key, if the condition holds. No other writer may ever use the staged path. */
    boolean putIf(String key, String staged, Condition condition) throws IOException {
        return change(key, staged, claim -> disk.rename(staged, claim), condition, claim -> {
            disk.createFolders(DiskPaths.parent(key));
            disk.rename(claim, key);
        });
    }

    /** Deletes the object, if the condition holds. No other writer may ever use the unique path. */
    void deleteIf(String key, String unique, Condition condition) throws IOException {
        change(key, unique, disk::createFolders, condition, claim -> {
            disk.rename(key, claim + DELETED);
            removeFolder(claim);
        });
    }

    private boolean change(String key, String unique, Step place, Condition condition, Step commit) throws IOException {
        String keyMark = Integer.toHexString(key.hashCode()) + SEPARATOR;
        String name = keyMark + unique.replace('/', SEPARATOR);
        for (int tries = 1; ; tries++) {
            try {
                place.take(folder + "/" + name);
                for (String other : disk.list(folder)) {
                    if (other.startsWith(keyMark) && !other.equals(name)) {
                        revoke(other);
                    }
                }
                if (!condition.holds()) {
                    revoke(name);
                    return false;
                }
                commit.take(folder + "/" + name);
                return true;
            } catch (IOException e) {
                revoke(name);
                // The first is how a revoked claim shows. Either is how a folder shows that was pruned as it was made.
                boolean raced = e instanceof NoSuchFileException || e instanceof FileAlreadyExistsException;
                if (!raced || tries == TRY_LIMIT) {
                    throw e;
                }
                LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(tries * PAUSE_STEP_NANOS));
            }
        }
    }

    private void revoke(String name) throws IOException {
        String claim = folder + "/" + name;
        Disk.Entry entry = disk.stat(claim).orElse(null);
        if (entry == null) {
            return;
        }
        if (entry.isFolder()) {
            removeFolder(claim);
            return;
        }
        try {
            disk.rename(claim, name.substring(name.indexOf(SEPARATOR) + 1).replace(SEPARATOR, '/'));
        } catch (NoSuchFileException _) {
            // Committed or revoked meanwhile.
        }
    }

    private void removeFolder(String claim) throws IOException {
        do {
            disk.delete(claim + DELETED);
        } while (!disk.delete(claim) && disk.stat(claim).isPresent());
    }

    @FunctionalInterface
    interface Condition {
        boolean holds() throws IOException;
    }

    @FunctionalInterface
    private interface Step {
        void take(String claim) throws IOException;
    }
}
