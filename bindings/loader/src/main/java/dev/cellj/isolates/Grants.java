package dev.cellj.isolates;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.loader.Outbound;
import dev.cellj.api.loader.WorkerCode;
import dev.cellj.isolates.Message.Failed;
import dev.cellj.isolates.Message.Fetch;
import dev.cellj.isolates.Message.Responded;
import dev.cellj.isolates.Message.Result;
import dev.cellj.isolates.Message.Returned;
import dev.cellj.isolates.Message.Rpc;
import dev.cellj.isolates.Message.Subrequest;
import dev.cellj.spi.binding.Caller;
import dev.cellj.spi.binding.DeployedWorker;
import dev.cellj.spi.binding.Remote;
import dev.cellj.values.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** All that a host gives to one loaded Worker. The stubs stay here, so a guest can reach them only by name. */
record Grants(
        Map<String, byte[]> values,
        Map<String, Remote> stubs,
        Function<Request, Responded> network,
        List<Remote> tails) {
    private static final int COPY_LIMIT_BYTES = 1 << 20;
    private static final Values VALUES = new Values();

    /** Runs on the caller's thread and in its turn, since it reads the caller's objects. */
    static Grants of(WorkerCode code, Caller caller, DeployedWorker host) {
        Map<String, byte[]> values = new HashMap<>();
        Map<String, Remote> stubs = new HashMap<>();
        code.env()
                .forEach((name, value) -> caller.remoteOf(value)
                        .ifPresentOrElse(stub -> stubs.put(name, stub), () -> values.put(name, VALUES.encode(value))));
        requireSmall(
                "env", values.values().stream().mapToLong(value -> value.length).sum());
        Function<Request, Responded> network = switch (code.globalOutbound()) {
            case Outbound.None() ->
                _ -> {
                    throw new CellJException(
                            ErrorCode.UNSUPPORTED,
                            "This loaded Worker was given no network. Use the stubs in its env.");
                };
            case Outbound.HostNetwork() ->
                request -> host.deliver(Object.class, (_, _, ctx) -> Http.pack(ctx.fetch(request)));
            case Outbound.Through(Fetcher stub) -> {
                Remote remote = remoteOf(caller, "globalOutbound", stub);
                yield request -> Http.pack(remote.fetch(request));
            }
        };
        List<Remote> tails = code.tails().stream()
                .map(tail -> remoteOf(caller, "tail", tail))
                .toList();
        return new Grants(values, stubs, network, tails);
    }

    static void requireSmall(String what, long bytes) {
        if (bytes > COPY_LIMIT_BYTES) {
            throw new CellJException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A loaded Worker's %s may take %d bytes, not %d. Serve the data through a stub."
                            .formatted(what, COPY_LIMIT_BYTES, bytes));
        }
    }

    /** Makes the call, and waits. Any part of the subrequest may be forged. */
    Result serve(Subrequest subrequest) {
        try {
            if (subrequest.stub().isEmpty()) {
                return network.apply(Http.unpack((Fetch) subrequest.call()));
            }
            Remote stub = Objects.requireNonNull(stubs.get(subrequest.stub().get()), "No stub has that name.");
            return switch (subrequest.call()) {
                case Fetch fetch -> Http.pack(stub.fetch(Http.unpack(fetch)));
                case Rpc(String method, List<byte[]> arguments) -> new Returned(stub.call(method, arguments));
            };
        } catch (RuntimeException e) {
            return Failed.of(e);
        }
    }

    private static Remote remoteOf(Caller caller, String role, Object stub) {
        return caller.remoteOf(stub)
                .orElseThrow(() -> new CellJException(
                        ErrorCode.BAD_DEPLOYMENT,
                        "A loaded Worker's %s must be a stub of a cell, of a service or from ctx.exports, not a %s."
                                .formatted(role, stub.getClass().getName())));
    }
}
