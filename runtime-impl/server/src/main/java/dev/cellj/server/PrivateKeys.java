package dev.cellj.server;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;

/** Decodes the private half of a key pair. The JDK reads PKCS#8 only, so the older forms are wrapped in it. */
final class PrivateKeys {
    private static final byte SEQUENCE = 0x30;
    private static final byte OCTET_STRING = 0x04;
    private static final byte[] VERSION_ZERO = {0x02, 1, 0};
    private static final byte TWO_LENGTH_BYTES = (byte) 0x82;
    private static final int HEADER_BYTES = 4;

    private PrivateKeys() {}

    /** Throws unless the key belongs to the public one. */
    static PrivateKey of(PublicKey publicKey, byte[] encoded, boolean isPkcs8) throws GeneralSecurityException {
        String algorithm = publicKey.getAlgorithm();
        PrivateKey key = KeyFactory.getInstance(algorithm)
                .generatePrivate(new PKCS8EncodedKeySpec(isPkcs8 ? encoded : wrap(encoded, publicKey)));
        Signature signature = Signature.getInstance(
                switch (algorithm) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> algorithm;
                });
        signature.initSign(key);
        byte[] signed = signature.sign();
        signature.initVerify(publicKey);
        if (!signature.verify(signed)) {
            throw new InvalidKeyException("they do not match");
        }
        return key;
    }

    /** PKCS#8 is a version, the algorithm as the public key states it, and then the key in its older form. */
    private static byte[] wrap(byte[] bare, PublicKey publicKey) {
        byte[] info = publicKey.getEncoded();
        // The algorithm is the first member of a sequence, and short enough for one length byte.
        int start = 2 + (info[1] < 0 ? info[1] & 0x7F : 0);
        byte[] algorithm = Arrays.copyOfRange(info, start, start + 2 + info[start + 1]);
        return element(SEQUENCE, VERSION_ZERO, algorithm, element(OCTET_STRING, bare));
    }

    private static byte[] element(byte tag, byte[]... members) {
        int length = Arrays.stream(members).mapToInt(member -> member.length).sum();
        ByteBuffer element = ByteBuffer.allocate(HEADER_BYTES + length)
                .put(tag)
                .put(TWO_LENGTH_BYTES)
                .putShort((short) length);
        Arrays.stream(members).forEach(element::put);
        return element.array();
    }
}
