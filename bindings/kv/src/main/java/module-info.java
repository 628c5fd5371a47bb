import org.jspecify.annotations.NullMarked;

/** KV: keys and values that Workers share. */
@NullMarked
module dev.cellj.kv {
    requires static org.jspecify;
    requires dev.cellj.api;
    requires dev.cellj.keyed;
    requires dev.cellj.terminal;

    provides dev.cellj.spi.Plugin with
            dev.cellj.kv.KvPlugin;
}
