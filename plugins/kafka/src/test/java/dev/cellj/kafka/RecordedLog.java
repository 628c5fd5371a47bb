package dev.cellj.kafka;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** What the process logs until this is closed. */
final class RecordedLog extends Handler {
    private final List<String> entries = new CopyOnWriteArrayList<>();

    RecordedLog() {
        Logger.getLogger("").addHandler(this);
    }

    List<String> with(String part) {
        return entries.stream().filter(entry -> entry.contains(part)).toList();
    }

    boolean has(String part) {
        return !with(part).isEmpty();
    }

    @Override
    public void publish(LogRecord record) {
        entries.add(new SimpleFormatter().format(record));
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        Logger.getLogger("").removeHandler(this);
    }
}
