package dev.cellj.core.call;

import dev.cellj.api.Request;
import dev.cellj.values.Parcel;
import java.util.List;

/** What a stub sends. It shares nothing with its sender. */
public sealed interface Call {
    /** An HTTP request. */
    record Fetch(Request request) implements Call {}

    /** A method, picked by its name and its number of arguments. */
    record Invoke(String method, List<Parcel> arguments) implements Call {}
}
