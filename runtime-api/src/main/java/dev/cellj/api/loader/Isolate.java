package dev.cellj.api.loader;

/** Where a loaded Worker runs. In both, its classes are checked against an allow-list and metered. */
public enum Isolate {
    /** In a child JVM that has a heap cap and can be killed. For code that nobody has read. */
    PROCESS,
    /** In the node's JVM, whose heap it shares. For code that may be buggy, but means no harm. */
    THREAD
}
