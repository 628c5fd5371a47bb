package dev.cellj.keyed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.Utf8;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.List;

/** Keys, and the cursors that say after which one a listing goes on. */
public final class Keys {
    /** SQL for the column {@code key} not being past those with the prefix {@code ?1}. No UTF-8 text has the byte FF. */
    public static final String BELOW_END_OF_PREFIX = "key < ?1 || x'ff'";

    private static final String MARK = "after:";

    private Keys() {}

    /** Returns the key, or throws {@link IllegalArgumentException} if it is empty or over the limit. */
    public static String check(String key, int limitBytes) {
        if (Utf8.check(key, "key", limitBytes).length == 0) {
            throw new IllegalArgumentException("A key cannot be empty.");
        }
        return key;
    }

    /** As {@link #check(String, int)}, for from one to {@code maxKeys} keys. */
    public static List<String> check(Collection<String> keys, int limitBytes, int maxKeys) {
        if (keys.isEmpty() || keys.size() > maxKeys) {
            throw new IllegalArgumentException("One call takes 1 to %d keys, not %d.".formatted(maxKeys, keys.size()));
        }
        return keys.stream().map(key -> check(key, limitBytes)).toList();
    }

    /** Safe in a URL as it is. */
    public static String cursorAfter(String key) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString((MARK + key).getBytes(UTF_8));
    }

    /** The key of {@link #cursorAfter}. A cursor often comes from a client, so another is {@link ErrorCode#BAD_REQUEST}. */
    public static String keyOf(String cursor) {
        try {
            String key = new String(Base64.getUrlDecoder().decode(cursor), UTF_8).replaceFirst("^" + MARK, "");
            if (cursorAfter(key).equals(cursor)) {
                return key;
            }
        } catch (IllegalArgumentException _) {
            // Refused below.
        }
        throw new CellJException(ErrorCode.BAD_REQUEST, "The cursor is none that a listing gave.");
    }

    /** The lowest key that a listing may have: one with the prefix, and past {@code after} unless that is empty. */
    public static String start(String prefix, String after) {
        String next = after.isEmpty() ? "" : after + '\0';
        return Arrays.compareUnsigned(next.getBytes(UTF_8), prefix.getBytes(UTF_8)) > 0 ? next : prefix;
    }
}
