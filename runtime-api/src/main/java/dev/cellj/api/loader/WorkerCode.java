package dev.cellj.api.loader;

/** The code of a Worker to load. */
public sealed interface WorkerCode {
    /** One compilation unit that defines the main class. */
    static WorkerCode ofSource(String mainClass, String javaSource) {
        return new Source(mainClass, javaSource);
    }

    /** A copy of a JAR with a manifest at its root. */
    static WorkerCode ofJar(byte[] bytes) {
        return new Jar(bytes.clone());
    }

    /** Java source. */
    record Source(String mainClass, String javaSource) implements WorkerCode {}

    /** A compiled JAR. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Jar(byte[] bytes) implements WorkerCode {}
}
