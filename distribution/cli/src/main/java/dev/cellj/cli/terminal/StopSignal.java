package dev.cellj.cli.terminal;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Turns SIGTERM or SIGINT into a request to stop, and a second one into an exit.
 *
 * <p>A shutdown hook would not do: it runs while logging is being shut down, and cannot choose the exit code.
 * {@code sun.misc.Signal} is the JDK's sanctioned way, reached by reflection because naming it draws a compiler
 * warning that cannot be suppressed.
 */
public final class StopSignal {
    private final CompletableFuture<Boolean> received = new CompletableFuture<>();

    private StopSignal() {}

    public static StopSignal install() {
        StopSignal stop = new StopSignal();
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
            MethodHandle receive = MethodHandles.lookup().bind(stop, "receive", MethodType.methodType(void.class));
            Object handler = MethodHandleProxies.asInterfaceInstance(
                    handlerType, MethodHandles.dropArguments(receive, 0, signal));
            for (String name : List.of("TERM", "INT")) {
                signal.getMethod("handle", signal, handlerType)
                        .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This JVM does not let CellJ handle signals.", e);
        }
        return stop;
    }

    public void await() {
        received.join();
    }

    public void whenReceived(Runnable action) {
        var _ = received.thenRun(action);
    }

    void receive() {
        if (!received.complete(true)) {
            System.exit(1);
        }
    }
}
