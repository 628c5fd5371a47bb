import org.jspecify.annotations.NullMarked;

/** Copies values between Workers, and gives them their stored (CBOR) and JSON forms. */
@NullMarked
module dev.cellj.values {
    requires static org.jspecify;
    requires transitive dev.cellj.api;
    requires jakarta.json;
    requires jakarta.json.bind;
    requires org.eclipse.yasson;
    requires tools.jackson.core;
    requires tools.jackson.dataformat.cbor;

    exports dev.cellj.values;

    uses jakarta.json.spi.JsonProvider;
}
