package dev.cellj.disk;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/** The paths of a {@link Disk}: names joined by {@code /}, in a form that cannot lead out of its folder. */
public final class DiskPaths {
    /** What common file systems allow. */
    private static final int NAME_LIMIT_BYTES = 255;

    private DiskPaths() {}

    /** The names along a path. Throws {@link IllegalArgumentException} if it is no valid path. */
    public static List<String> names(String path) {
        List<String> names = path.isEmpty() ? List.of() : List.of(path.split("/", -1));
        for (String name : names) {
            if (!isValid(name)) {
                throw new IllegalArgumentException("'" + path + "' is no path in a folder: join names with '/', each 1"
                        + " to " + NAME_LIMIT_BYTES + " bytes of text with no '\\' or NUL, and none '.' or '..'.");
            }
        }
        return names;
    }

    /** The folder that holds a path; empty at the top. */
    public static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    private static boolean isValid(String name) {
        byte[] bytes = name.getBytes(UTF_8);
        return bytes.length >= 1
                && bytes.length <= NAME_LIMIT_BYTES
                && !name.equals(".")
                && !name.equals("..")
                && name.indexOf('\\') < 0
                && name.indexOf('\0') < 0
                && name.equals(new String(bytes, UTF_8));
    }
}
