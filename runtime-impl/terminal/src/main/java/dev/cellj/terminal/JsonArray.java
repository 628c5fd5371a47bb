package dev.cellj.terminal;

import java.io.IOException;

/** Prints an array as its items come, one to a line. */
public final class JsonArray {
    private boolean isEmpty = true;

    public void add(Object item) throws IOException {
        Terminal.print((isEmpty ? "[" : ",\n") + Terminal.json(item));
        isEmpty = false;
    }

    public void finish() throws IOException {
        Terminal.print(isEmpty ? "[]\n" : "]\n");
    }
}
