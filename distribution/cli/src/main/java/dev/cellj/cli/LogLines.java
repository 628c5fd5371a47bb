package dev.cellj.cli;

import dev.cellj.cli.secret.Redactor;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Collectors;

/**
 * Formats each log record as one line. What cannot fit in one, such as a stack trace, is indented beneath it, so that
 * no text from a user can pass for a record.
 */
final class LogLines extends Formatter {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX").withZone(ZoneOffset.UTC);

    /** Applies the format to standard error, unless the operator has configured logging. Hides secrets in any case. */
    static void install() {
        boolean configured = System.getProperty("java.util.logging.config.file") != null;
        for (Handler handler : Logger.getLogger("").getHandlers()) {
            if (!configured) {
                handler.setFormatter(new LogLines());
            } else if (handler.getFormatter() != null) {
                handler.setFormatter(redacting(handler.getFormatter()));
            }
        }
    }

    private static Formatter redacting(Formatter format) {
        return new Formatter() {
            @Override
            public String format(LogRecord record) {
                return Redactor.GLOBAL.redact(format.format(record));
            }

            @Override
            public String getHead(Handler handler) {
                return format.getHead(handler);
            }

            @Override
            public String getTail(Handler handler) {
                return format.getTail(handler);
            }
        };
    }

    @Override
    public String format(LogRecord record) {
        StringWriter text = new StringWriter();
        PrintWriter out = new PrintWriter(text);
        out.println(TIME.format(record.getInstant()) + " " + record.getLevel() + " " + record.getLoggerName() + ": "
                + formatMessage(record));
        if (record.getThrown() != null) {
            record.getThrown().printStackTrace(out);
        }
        // Before indenting, which would disguise a secret of several lines.
        return Redactor.GLOBAL.redact(text.toString()).lines().collect(Collectors.joining("\n    ", "", "\n"));
    }
}
