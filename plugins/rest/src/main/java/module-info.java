import org.jspecify.annotations.NullMarked;

/** Lets a Worker be a set of Jakarta REST resources, served by Jersey. */
@NullMarked
module dev.cellj.rest {
    requires static org.jspecify;
    requires dev.cellj.api;
    requires jakarta.ws.rs;
    requires java.logging;
    requires org.glassfish.jersey.core.common;
    requires org.glassfish.jersey.core.server;
    requires org.glassfish.jersey.inject.hk2;

    provides dev.cellj.spi.Plugin with
            dev.cellj.rest.RestPlugin;
}
