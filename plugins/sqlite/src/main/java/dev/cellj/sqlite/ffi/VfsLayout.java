package dev.cellj.sqlite.ffi;

/** Offsets in {@code struct sqlite3_vfs}, version 3, on a 64-bit platform. */
public final class VfsLayout {
    public static final int FILE_BYTES = 4;
    public static final int NAME = 24;
    public static final int OPEN = 40;
    public static final int DELETE = 48;
    public static final int ACCESS = 56;
    public static final int FULL_PATHNAME = 64;
    public static final int BYTES = 168;

    static final int DL_OPEN = 72;
    static final int DL_SYM = 88;

    private VfsLayout() {}
}
