package dev.cellj.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CellKeyTest {
    @Test
    void eachFacetIsOneDeeper() {
        assertThat(Stream.iterate(new CellKey("Room:1"), key -> key.facet("inner"))
                        .limit(CellKey.FACET_DEPTH + 1)
                        .map(CellKey::depth))
                .containsExactly(0, 1, 2, 3);
    }
}
