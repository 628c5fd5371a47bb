import org.jspecify.annotations.NullMarked;

/** Checks loaded bytecode against an allow-list, and rewrites it to run within a budget. */
@NullMarked
module dev.cellj.sandbox {
    requires static org.jspecify;
    requires transitive dev.cellj.api;

    exports dev.cellj.sandbox;
    // Rewritten code calls this package from unnamed modules, which no qualified export can name.
    exports dev.cellj.sandbox.metering;
}
