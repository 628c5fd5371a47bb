package dev.cellj.r2;

import dev.cellj.spi.Host;
import dev.cellj.spi.store.ObjectStore;
import java.util.regex.Pattern;

/** What the callers of one binding share. */
final class Bucket {
    static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9_-]{0,62}");
    static final String NAME_RULE = "1 to 63 lowercase letters, digits, - and _, led by a letter or digit";

    private static final int INLINE_BYTES = 16 << 10;

    private final String name;
    private final Host host;
    private volatile boolean indexHasRoom = true;

    Bucket(String name, Host host) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException("'" + name + "' is no bucket's name. Use " + NAME_RULE + ".");
        }
        this.name = name;
        this.host = host;
    }

    String name() {
        return name;
    }

    ObjectStore store() {
        return host.ports().get(ObjectStore.class);
    }

    /** Where another tool puts objects for this bucket. */
    String folder() {
        return "r2/" + name + "/";
    }

    String blobFolder() {
        return folder() + ".cellj/";
    }

    /** The largest body that goes in the index, where it needs no request to the store. */
    int inlineBytes() {
        return indexHasRoom ? INLINE_BYTES : 0;
    }

    void learn(Index.PutResult result) {
        indexHasRoom = result.hasRoom();
    }
}
