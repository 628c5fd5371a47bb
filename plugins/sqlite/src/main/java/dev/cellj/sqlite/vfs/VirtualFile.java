package dev.cellj.sqlite.vfs;

import java.io.IOException;
import java.lang.foreign.MemorySegment;

/** A file as SQLite sees it. */
interface VirtualFile {
    long length();

    /** Fills the segment, from a range that lies within the length. */
    void read(long offset, MemorySegment into) throws IOException;

    /** Writes the bytes, or returns false if they would take the file past a limit. */
    boolean write(long offset, MemorySegment bytes) throws IOException;

    void truncate(long length) throws IOException;

    void close();
}
