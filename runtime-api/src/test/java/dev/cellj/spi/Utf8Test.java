package dev.cellj.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Map;
import org.junit.jupiter.api.Test;

class Utf8Test {
    @Test
    void measuresCharactersOfEveryWidth() {
        assertThat(Utf8.length("aé€😀")).isEqualTo(1 + 2 + 3 + 4);
    }

    @Test
    void saysWhereHalfAPairIs() {
        Map.of("\uD83D", 0, "a\uD83Db", 1, "😀\uDE00", 2)
                .forEach((text, index) -> assertThatIllegalArgumentException()
                        .isThrownBy(() -> Utf8.encode(text, "name"))
                        .withMessage("The name has half a surrogate pair at index %d.", index));
    }
}
