package dev.cellj.log;

/** An entry on its way through the log, with the stream that awaits its proof. */
record Append(Entry entry, int encodedBytes, LogStream stream) {}
