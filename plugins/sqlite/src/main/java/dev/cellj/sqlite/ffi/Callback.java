package dev.cellj.sqlite.ffi;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/**
 * A Java function that SQLite calls. All have one shape, since each shape costs start-up time: on a 64-bit platform an
 * {@code int} or a pointer takes one word, and words that the caller did not pass are merely meaningless. So an
 * {@code int} argument must be narrowed before use.
 */
@FunctionalInterface
public interface Callback {
    long call(long a, long b, long c, long d, long e, long f);

    /**
     * A C function pointer that lasts as long as the process.
     *
     * @param onFailure what SQLite gets if the callback throws, which would otherwise abort the JVM
     */
    @SuppressWarnings("restricted")
    static long pointer(long onFailure, Callback callback) {
        FunctionDescriptor shape =
                FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
        Callback guarded = (a, b, c, d, e, f) -> {
            try {
                return callback.call(a, b, c, d, e, f);
            } catch (Throwable _) {
                return onFailure;
            }
        };
        try {
            MethodHandle target = MethodHandles.lookup()
                    .findVirtual(Callback.class, "call", shape.toMethodType())
                    .bindTo(guarded);
            return Linker.nativeLinker()
                    .upcallStub(target, shape, Arena.global())
                    .address();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Callback.call does not match its native shape", e);
        }
    }
}
