import org.jspecify.annotations.NullMarked;

/** The LTX file format: reading, writing, compaction and restore. It has no threads and no clock. */
@NullMarked
module dev.cellj.ltx {
    requires static org.jspecify;
    requires transitive dev.cellj.api;
    requires org.lz4.java;

    exports dev.cellj.ltx.chain;
    exports dev.cellj.ltx.codec;
    exports dev.cellj.ltx.restore;
}
