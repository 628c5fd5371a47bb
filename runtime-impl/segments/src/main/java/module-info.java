import org.jspecify.annotations.NullMarked;

/** A log of batches on a node's own disk. */
@NullMarked
module dev.cellj.segments {
    requires static org.jspecify;
    requires transitive dev.cellj.disk;
    requires transitive dev.cellj.log;

    exports dev.cellj.segments;
}
