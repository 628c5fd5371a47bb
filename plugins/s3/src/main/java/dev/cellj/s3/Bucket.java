package dev.cellj.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The part of a bucket that a store uses.
 *
 * @param prefix empty, or ends with {@code /}
 */
record Bucket(String name, String prefix) {
    private static final Pattern URL = Pattern.compile("s3://([A-Za-z0-9][A-Za-z0-9._-]*)(?:/|/([^?#]+?)/?)?");
    private static final int KEY_LIMIT_BYTES = 1024;

    static Bucket parse(String url) {
        Matcher parts = URL.matcher(url);
        if (!parts.matches() || (parts.group(2) != null && !isKey(parts.group(2)))) {
            throw new CellJException(
                    ErrorCode.BAD_SETTING,
                    "The bucket is '%s', but must be s3://NAME or s3://NAME/PREFIX, such as s3://acme/cells."
                            .formatted(url));
        }
        return new Bucket(parts.group(1), parts.group(2) == null ? "" : parts.group(2) + "/");
    }

    /** What S3 calls the object. */
    String pathOf(String key) {
        String path = prefix + key;
        if (!isKey(path)) {
            throw new IllegalArgumentException(
                    "'%s' is no key: join names with '/', none empty, '.' or '..', in at most %d bytes with the prefix."
                            .formatted(key, KEY_LIMIT_BYTES));
        }
        return path;
    }

    String pathOfFolder(String folder) {
        if (folder.isEmpty()) {
            return prefix;
        }
        if (!folder.endsWith("/")) {
            throw new IllegalArgumentException("The folder '" + folder + "' must be empty or end with '/'.");
        }
        return pathOf(folder.substring(0, folder.length() - 1)) + "/";
    }

    String keyOf(String path) {
        return path.substring(prefix.length());
    }

    String urlOf(String key) {
        return "s3://" + name + "/" + prefix + key;
    }

    private static boolean isKey(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return bytes.length <= KEY_LIMIT_BYTES
                && text.equals(new String(bytes, UTF_8))
                && Arrays.stream(text.split("/", -1))
                        .noneMatch(name -> name.isEmpty() || name.equals(".") || name.equals(".."));
    }
}
