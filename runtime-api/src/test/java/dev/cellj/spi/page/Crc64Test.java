package dev.cellj.spi.page;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class Crc64Test {
    @Test
    void givesThePublishedCheckValue() {
        assertThat(crc("123456789".getBytes(US_ASCII))).isEqualTo(0xB90956C775A41001L);
    }

    @Test
    void agreesWithTheBitwiseDefinitionAtEveryLength() {
        Random random = new Random(1);
        for (int length = 0; length < 200; length++) {
            byte[] bytes = new byte[length];
            random.nextBytes(bytes);
            long expected = -1;
            for (byte b : bytes) {
                expected ^= Byte.toUnsignedLong(b);
                for (int bit = 0; bit < 8; bit++) {
                    expected = (expected >>> 1) ^ ((expected & 1) == 0 ? 0 : 0xD800000000000000L);
                }
            }
            assertThat(crc(bytes)).isEqualTo(~expected);
        }
    }

    private static long crc(byte[] bytes) {
        Crc64 crc = new Crc64();
        crc.update(bytes);
        return crc.getValue();
    }
}
