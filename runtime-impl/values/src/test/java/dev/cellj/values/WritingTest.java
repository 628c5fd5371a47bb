package dev.cellj.values;

import static dev.cellj.api.ErrorCode.LIMIT_EXCEEDED;
import static dev.cellj.api.ErrorCode.UNSTORABLE_VALUE;
import static dev.cellj.values.Samples.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.api.CellId;
import dev.cellj.values.Samples.Box;
import java.lang.reflect.Proxy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WritingTest {
    private final Values values = new Values();

    record Id(Optional<String> name) implements CellId {}

    static Stream<Object> liveObjects() {
        Runnable lambda = () -> {};
        return Stream.of(
                new Object(),
                lambda,
                Stream.of(1),
                Thread.currentThread(),
                new Thread() {},
                new AtomicLong(),
                String.class,
                new Id(Optional.empty()),
                Proxy.newProxyInstance(
                        WritingTest.class.getClassLoader(),
                        new Class<?>[] {List.class},
                        (_, method, _) -> method.getName().equals("toString") ? "a proxy" : null));
    }

    @ParameterizedTest
    @MethodSource("liveObjects")
    void whatIsNoValueIsRefusedWithItsClassAndPath(Object live) {
        Object value = new Box<>(Map.of("k", List.of(1, live)));
        String name = live.getClass().getTypeName();
        assertFails(() -> values.encode(value), UNSTORABLE_VALUE, "$.content.k[1]", name);
        assertFails(() -> values.pack(value), UNSTORABLE_VALUE, "$.content.k[1]", name);
        assertFails(() -> values.json().write(value), UNSTORABLE_VALUE, "$.content.k[1]", name);
    }

    @Test
    void aBeanCannotBeStored() {
        assertFails(() -> values.encode(new JsonTest.Account()), UNSTORABLE_VALUE, "Account");
    }

    @Test
    void anUnpairedSurrogateIsRefusedWhereverItStands() {
        for (Object value : List.of("a\uD83D", "\uDE00a", "\uD83D\uD83D", '\uD83D', Map.of("\uD83D", 1))) {
            assertFails(() -> values.pack(value), UNSTORABLE_VALUE, "unpaired surrogate");
        }
    }

    @Test
    void anOptionalOfAnOptionalIsRefused() {
        assertFails(() -> values.encode(Optional.of(Optional.empty())), UNSTORABLE_VALUE, "Optional");
    }

    @Test
    void aRecordIsItsComponentsAlone() {
        record Login(String user) {
            @SuppressWarnings({"unused", "EffectivelyPrivate"}) // Looks like a getter, and must not be called.
            public String getPassword() {
                return "secret";
            }
        }
        assertThat(values.decode(values.encode(new Login("a")), Object.class)).isEqualTo(Map.of("user", "a"));
    }

    sealed interface Event {
        interface Orders {
            record Created() implements Event {}
        }

        interface Users {
            record Created() implements Event {}
        }
    }

    @Test
    void sealedMembersThatShareANameAreRefusedBeforeTheyAreStored() {
        assertFails(() -> values.encode(new Event.Orders.Created()), UNSTORABLE_VALUE, "Users$Created", "Rename");
    }

    @Test
    void theSizeLimitIsExact() {
        String fits = "x".repeat(Cbor.SIZE_LIMIT_BYTES - 5);
        assertThat(values.pack(fits).sizeBytes()).isEqualTo(Cbor.SIZE_LIMIT_BYTES);
        assertThat(fits.equals(values.decode(values.encode(fits), String.class)))
                .isTrue();
        assertFails(() -> values.pack(fits + "x"), LIMIT_EXCEEDED, "32 MiB");
        assertFails(() -> values.encode(new byte[Cbor.SIZE_LIMIT_BYTES]), LIMIT_EXCEEDED, "32 MiB");
    }

    @Test
    void anEnormousValueIsStoppedEarly() {
        List<String> terabytes = Collections.nCopies(Integer.MAX_VALUE, "x".repeat(10_000));
        assertFails(() -> values.encode(terabytes), LIMIT_EXCEEDED, "32 MiB");
    }

    @Test
    void theDeepestValueThatIsWrittenCanBeRead() {
        Object deep = Instant.EPOCH;
        for (int i = 0; i < ValueWriter.DEPTH_LIMIT; i++) {
            deep = List.of(deep);
        }
        assertThat(values.decode(values.encode(deep), Object.class)).isEqualTo(deep);
        assertThat(values.json().read(values.json().write(deep), Object.class)).isInstanceOf(List.class);
        Object deeper = List.of(deep);
        assertFails(() -> values.encode(deeper), LIMIT_EXCEEDED, "256 deep");
    }

    @Test
    void aCycleIsReportedAsOneWhicheverLimitItMeets() {
        for (int ballastBytes : new int[] {0, 1 << 20}) {
            List<Object> loop = new ArrayList<>();
            loop.add(new byte[ballastBytes]);
            loop.add(new Box<>(loop));
            assertFails(() -> values.encode(loop), LIMIT_EXCEEDED, "$[1].content is", "cycle");
        }
    }
}
