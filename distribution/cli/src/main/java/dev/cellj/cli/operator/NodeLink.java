package dev.cellj.cli.operator;

import dev.cellj.api.Headers;
import dev.cellj.api.Response;
import java.io.IOException;
import java.io.InputStream;

/** Carries a command's requests to a node. */
interface NodeLink extends AutoCloseable {
    Response post(Route route, Headers headers, InputStream body) throws IOException;

    @Override
    default void close() {}
}
