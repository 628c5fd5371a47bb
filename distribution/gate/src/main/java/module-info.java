import org.jspecify.annotations.NullMarked;

/** The Java agent that puts the JDK's sockets behind the output gate. */
@NullMarked
module dev.cellj.gate {
    requires static org.jspecify;
    requires dev.cellj.api;
    requires java.instrument;
}
