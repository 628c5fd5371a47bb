package dev.cellj.s3server;

import java.io.IOException;

/** Stands between a client and the store, to watch or to misbehave. Many threads call it at once. */
@FunctionalInterface
public interface Interceptor {
    /** Passes every request on. */
    Interceptor NONE = (request, store) -> store.answer(request);

    /** Throwing closes the client's connection with no reply. */
    Reply intercept(Request request, Store store) throws IOException;

    /** What is behind an interceptor. */
    @FunctionalInterface
    interface Store {
        Reply answer(Request request) throws IOException;
    }
}
