package dev.cellj.spi;

import dev.cellj.api.Request;
import dev.cellj.api.Response;

/**
 * The kind of extension that answers below {@code /.well-known/cellj/plugins/NAME/} on the public port, where
 * {@code NAME} is the extension's. Anyone can reach it: CellJ checks no credentials.
 */
@FunctionalInterface
public interface PublicRoute {
    /**
     * Called on many threads at once.
     *
     * @param path the rest of the request's path, from the slash after the name
     */
    Response answer(String path, Request request);
}
