package dev.cellj.sandbox.metering;

import java.io.PrintStream;
import java.text.MessageFormat;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;

/** Sends printing and logging to the invocation's sink. */
public final class OutputGuards {
    private OutputGuards() {}

    /** Stands for {@code System.out} and {@code System.err}. */
    public static PrintStream out() {
        return Tally.current().output().stream();
    }

    @Guard(on = IO.class, methods = "print", instead = true)
    public static void print(@Nullable Object value) {
        out().print(value);
    }

    @Guard(on = IO.class, methods = "println", instead = true)
    public static void println(@Nullable Object value) {
        out().println(value);
    }

    @Guard(on = IO.class, methods = "println", instead = true)
    public static void println() {
        out().println();
    }

    /** The frames are left out, since most are the host's. */
    @Guard(on = Throwable.class, methods = "printStackTrace", instead = true)
    public static void printStackTrace(Throwable thrown) {
        out().println(thrown);
    }

    @Guard(on = System.class, methods = "getLogger", instead = true)
    public static System.Logger getLogger(String name) {
        return new PrintingLogger(name);
    }

    private record PrintingLogger(String name) implements System.Logger {
        @Override
        public String getName() {
            return name;
        }

        @Override
        public boolean isLoggable(Level level) {
            return level != Level.OFF;
        }

        @Override
        public void log(Level level, @Nullable ResourceBundle bundle, String message, @Nullable Throwable thrown) {
            out().println(level + " " + message + (thrown == null ? "" : ": " + thrown));
        }

        @Override
        public void log(Level level, @Nullable ResourceBundle bundle, String format, Object @Nullable ... arguments) {
            boolean plain = arguments == null || arguments.length == 0;
            out().println(level + " " + (plain ? format : MessageFormat.format(format, arguments)));
        }
    }
}
