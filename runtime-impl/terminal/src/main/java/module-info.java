import org.jspecify.annotations.NullMarked;

/** What the commands of CellJ and of its plugins share: options, tables, JSON and progress. */
@NullMarked
module dev.cellj.terminal {
    requires static org.jspecify;
    requires transitive dev.cellj.api;
    requires transitive info.picocli;

    exports dev.cellj.terminal;

    opens dev.cellj.terminal to
            info.picocli;
}
