import org.jspecify.annotations.NullMarked;

/** Sends Workers' requests to the network. */
@NullMarked
module dev.cellj.outbound {
    requires static org.jspecify;
    requires transitive dev.cellj.api;
    requires java.net.http;

    exports dev.cellj.outbound;
}
