import org.jspecify.annotations.NullMarked;

/** A node in the test's own process, for the tests of bindings. Never shipped. */
@NullMarked
module dev.cellj.harness {
    requires static org.jspecify;
    requires transitive dev.cellj.core;
    requires transitive dev.cellj.fixtures;
    requires dev.cellj.loader;
    requires dev.cellj.local;
    requires dev.cellj.sqlite;
    requires org.assertj.core;

    exports dev.cellj.harness;

    opens dev.cellj.harness to
            dev.cellj.core;
}
