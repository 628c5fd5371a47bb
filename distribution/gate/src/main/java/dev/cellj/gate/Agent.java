package dev.cellj.gate;

import java.io.IOException;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes every thread pass {@link dev.cellj.spi.ForeignIo#beforeSend} before it connects or sends through the JDK.
 *
 * <p>All classes are redefined at once, before {@code main}, or else the process exits. No transformer is installed:
 * one would slow the loading of every other class, and the JVM would ignore its failures.
 */
public final class Agent {
    /** The outermost methods that no send can avoid, so that a thread waits before it takes the JDK's locks. */
    private static final List<Sender> SENDERS = List.of(
            new Sender("sun.nio.ch.NioSocketImpl", "connect", "write", "sendUrgentData"),
            new Sender(
                    "sun.nio.ch.SocketChannelImpl",
                    "connect",
                    "blockingConnect",
                    "write",
                    "blockingWriteFully",
                    "sendOutOfBandData",
                    "beforeTransferTo"),
            new Sender("sun.nio.ch.DatagramChannelImpl", "send", "blockingSend", "write"),
            new Sender("sun.nio.ch.AsynchronousSocketChannelImpl", "connect", "write"),
            // A refusal from the socket beneath would come after a record is numbered, and break the session.
            new Sender("sun.security.ssl.SSLSocketImpl$AppOutputStream", "write"),
            // These hand the bytes to threads of their own.
            new Sender("jdk.internal.net.http.HttpClientFacade", "send", "sendAsync"),
            new Sender("jdk.internal.net.http.websocket.BuilderImpl", "buildAsync"),
            new Sender(
                    "jdk.internal.net.http.websocket.WebSocketImpl",
                    "sendText",
                    "sendBinary",
                    "sendPing",
                    "sendPong",
                    "sendClose"));

    private Agent() {}

    @SuppressWarnings("SystemExitOutsideMain") // An agent that throws makes the JVM dump its core.
    public static void premain(String options, Instrumentation jvm) {
        try {
            List<ClassDefinition> gated = new ArrayList<>();
            for (Sender sender : SENDERS) {
                gated.add(sender.gated());
            }
            jvm.redefineClasses(gated.toArray(new ClassDefinition[0]));
        } catch (IOException
                | ReflectiveOperationException
                | UnmodifiableClassException
                | LinkageError
                | RuntimeException e) {
            System.err.printf(
                    "error: The output gate does not fit the network classes of Java %s: %s. Run CellJ on OpenJDK 25.%n",
                    Runtime.version(), e);
            System.exit(1);
        }
    }
}
