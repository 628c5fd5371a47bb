import org.jspecify.annotations.NullMarked;

/** R2: objects of any size that Workers share. */
@NullMarked
@SuppressWarnings("module") // The digit in "r2" is no version.
module dev.cellj.r2 {
    requires static org.jspecify;
    requires dev.cellj.api;
    requires dev.cellj.keyed;
    requires dev.cellj.terminal;

    provides dev.cellj.spi.Plugin with
            dev.cellj.r2.R2Plugin;
}
