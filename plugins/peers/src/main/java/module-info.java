import org.jspecify.annotations.NullMarked;

/** The transport between the nodes of a fleet. */
@NullMarked
module dev.cellj.peers {
    requires static org.jspecify;
    requires transitive dev.cellj.api;
    requires org.bouncycastle.pkix;
    requires org.bouncycastle.provider;

    provides dev.cellj.spi.Plugin with
            dev.cellj.peers.PeersPlugin;
}
