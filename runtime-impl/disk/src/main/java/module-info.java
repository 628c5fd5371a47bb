import org.jspecify.annotations.NullMarked;

/** A narrow interface to one folder on a disk, and an object store on it. */
@NullMarked
module dev.cellj.disk {
    requires static org.jspecify;
    requires transitive dev.cellj.api;

    exports dev.cellj.disk;
}
