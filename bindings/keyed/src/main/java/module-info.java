import org.jspecify.annotations.NullMarked;

/** What the KV and R2 plugins share: cursors over keys, and values too large for a row. */
@NullMarked
module dev.cellj.keyed {
    requires static org.jspecify;
    requires transitive dev.cellj.api;

    exports dev.cellj.keyed;
}
