package dev.cellj.api.r2;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;

/**
 * What a body must hash to.
 *
 * @param hex in either letter case; anything else of the wrong length throws {@link IllegalArgumentException}
 */
public record R2Checksum(Algorithm algorithm, String hex) {
    public R2Checksum {
        int digits = 2 * algorithm.newDigest().getDigestLength();
        if (hex.length() != digits || !hex.chars().allMatch(HexFormat::isHexDigit)) {
            throw new IllegalArgumentException("A checksum by %s has %d hex digits.".formatted(algorithm, digits));
        }
        hex = hex.toLowerCase(Locale.ROOT);
    }

    /** A hash function. */
    public enum Algorithm {
        MD5,
        SHA1,
        SHA256,
        SHA384,
        SHA512;

        public MessageDigest newDigest() {
            try {
                return MessageDigest.getInstance(name().replace("SHA", "SHA-"));
            } catch (NoSuchAlgorithmException e) {
                throw new AssertionError("Every JDK has " + this, e);
            }
        }
    }
}
