package dev.cellj.cli;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/**
 * Turns SIGTERM or SIGINT into a request to stop, and a second one into an exit.
 *
 * <p>A shutdown hook would not do: it runs while logging is being shut down, and cannot choose the exit code.
 * {@code sun.misc.Signal} is the JDK's sanctioned way, reached by reflection because naming it draws a compiler
 * warning that cannot be suppressed.
 */
final class StopSignal {
    private final CountDownLatch received = new CountDownLatch(1);

    private StopSignal() {}

    static StopSignal install() {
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

    void await() throws InterruptedException {
        received.await();
    }

    void receive() {
        if (received.getCount() == 0) {
            System.exit(1);
        }
        received.countDown();
    }
}
