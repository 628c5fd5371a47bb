package dev.cellj.api.loader;

import dev.cellj.api.Fetcher;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The code of a Worker to load, and all that it is given. Unless told otherwise it runs in a process of its own, with
 * an empty {@code Env}, no network and {@link Limits#DEFAULT}.
 */
public record WorkerCode(
        Content content,
        Map<String, Object> env,
        Outbound globalOutbound,
        Limits limits,
        List<Tail> tails,
        Isolate isolate) {
    public WorkerCode {
        env = Map.copyOf(env);
        tails = List.copyOf(tails);
    }

    /** One compilation unit that defines the main class, which is named with its package. */
    public static WorkerCode ofSource(String mainClass, String javaSource) {
        return of(new Source(mainClass, javaSource));
    }

    /** A copy of a JAR with a manifest at its root, of which only {@code main} is used. */
    public static WorkerCode ofJar(byte[] bytes) {
        return of(new Jar(bytes.clone()));
    }

    private static WorkerCode of(Content content) {
        return new WorkerCode(content, Map.of(), new Outbound.None(), Limits.DEFAULT, List.of(), Isolate.PROCESS);
    }

    /** Adds a value, which is copied at load, or a stub, every method of whose callee the code may then call. */
    public WorkerCode withEnv(String name, Object valueOrStub) {
        Map<String, Object> more = new HashMap<>(env);
        more.put(name, valueOrStub);
        return new WorkerCode(content, more, globalOutbound, limits, tails, isolate);
    }

    /** Sends every fetch to a stub of a cell, service or entrypoint. */
    public WorkerCode withGlobalOutbound(Fetcher stub) {
        return new WorkerCode(content, env, new Outbound.Through(stub), limits, tails, isolate);
    }

    /** Lets it fetch any address that the host can, private ones too. */
    public WorkerCode withHostNetwork() {
        return new WorkerCode(content, env, new Outbound.HostNetwork(), limits, tails, isolate);
    }

    public WorkerCode withLimits(Limits limits) {
        return new WorkerCode(content, env, globalOutbound, limits, tails, isolate);
    }

    /** Adds a stub that hears of each fetch. */
    public WorkerCode withTail(Tail stub) {
        List<Tail> more = Stream.concat(tails.stream(), Stream.of(stub)).toList();
        return new WorkerCode(content, env, globalOutbound, limits, more, isolate);
    }

    public WorkerCode withIsolate(Isolate isolate) {
        return new WorkerCode(content, env, globalOutbound, limits, tails, isolate);
    }

    /** What its classes come from. */
    public sealed interface Content {}

    /** Java source. */
    public record Source(String mainClass, String javaSource) implements Content {}

    /** A compiled JAR. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Jar(byte[] bytes) implements Content {}
}
