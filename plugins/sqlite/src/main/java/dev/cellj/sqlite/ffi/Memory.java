package dev.cellj.sqlite.ffi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;

/** Memory that SQLite owns. Pointers are {@code long}s, and nothing here checks them. */
public final class Memory {
    @SuppressWarnings("restricted")
    private static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private Memory() {}

    public static MemorySegment at(long address, int length) {
        return ALL.asSlice(address, length);
    }

    public static byte[] bytes(long address, int length) {
        byte[] bytes = new byte[length];
        MemorySegment.copy(ALL, JAVA_BYTE, address, bytes, 0, length);
        return bytes;
    }

    /** The C string at the address; empty for a null pointer. */
    public static String string(long address) {
        return address == 0 ? "" : ALL.getString(address);
    }

    public static long getLong(long address) {
        return ALL.get(JAVA_LONG, address);
    }

    public static void setLong(long address, long value) {
        ALL.set(JAVA_LONG, address, value);
    }

    public static void setInt(long address, int value) {
        ALL.set(JAVA_INT, address, value);
    }

    public static void setString(long address, String value) {
        ALL.setString(address, value);
    }
}
