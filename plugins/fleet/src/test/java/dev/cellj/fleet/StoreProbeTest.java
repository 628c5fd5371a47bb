package dev.cellj.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.cellj.api.CellJException;
import dev.cellj.disk.FolderStore;
import dev.cellj.fixtures.ManualTime;
import dev.cellj.fixtures.disk.FakeDisk;
import dev.cellj.spi.store.ETag;
import dev.cellj.spi.store.ObjectInfo;
import dev.cellj.spi.store.ObjectStore;
import dev.cellj.spi.store.PutOutcome;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StoreProbeTest {
    private ObjectStore sound;

    @BeforeEach
    void open() throws IOException {
        sound = FolderStore.open(new FakeDisk(1));
    }

    @Test
    void aSoundStorePassesAndKeepsOnlyThatFact() throws IOException {
        StoreProbe.check(sound, new ManualTime(), new Random(1));
        assertThat(sound.listAll("")).extracting(ObjectInfo::key).containsExactly("probe/passed");
    }

    @Test
    void ignoredConditionsAreNamed() throws IOException {
        assertRefused("a second create is refused", "create", call -> overwrite(call[0], call[1]));
        assertRefused("a stale replace is refused", "replace", call -> overwrite(call[0], call[2]));
    }

    @Test
    void wrongReadsAreNamed() throws IOException {
        assertRefused("a range has the right bytes", "read", call -> sound.read((String) call[0], 0, 100));
        assertRefused("a new object is listed", "listAll", _ -> List.of());
        assertRefused("a replace is read back", "get", _ -> Optional.empty());
    }

    @Test
    void conditionsThatFailOnlyInARaceAreNamed() throws IOException {
        // Only racers write long contents. For them, this store acts as if all had checked before any wrote.
        assertRefused(
                "one racing create wins",
                "create",
                call -> isRacing(call[1])
                        ? overwrite(call[0], call[1])
                        : sound.create((String) call[0], (byte[]) call[1]));
        assertRefused(
                "one racing replace wins",
                "replace",
                call -> isRacing(call[2])
                        ? overwrite(call[0], call[2])
                        : sound.replace((String) call[0], (ETag) call[1], (byte[]) call[2]));
    }

    @Test
    void anErrorIsTriedThreeTimesAndRefusesNothing() throws IOException {
        AtomicInteger tries = new AtomicInteger();
        ObjectStore failing = faulty("read", _ -> {
            throw new IOException("Try " + tries.incrementAndGet() + " failed.");
        });
        StoreProbe.check(failing, new ManualTime(), new Random(1));
        assertThat(tries).hasValue(3);
        assertThat(sound.get("probe/passed")).isEmpty();
    }

    private void assertRefused(String check, String method, Fault fault) throws IOException {
        assertThatExceptionOfType(CellJException.class)
                .isThrownBy(() -> StoreProbe.check(faulty(method, fault), new ManualTime(), new Random(1)))
                .withMessageContaining("'" + check + "'");
        assertThat(sound.listAll("")).isEmpty();
    }

    private static boolean isRacing(Object content) {
        return ((byte[]) content).length > 100;
    }

    private PutOutcome overwrite(Object key, Object content) throws IOException {
        sound.put((String) key, out -> out.write((byte[]) content));
        return new PutOutcome.Stored(sound.get((String) key).orElseThrow().etag());
    }

    private ObjectStore faulty(String name, Fault fault) {
        return (ObjectStore) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {ObjectStore.class}, (_, method, arguments) -> {
                    try {
                        return method.getName().equals(name)
                                ? fault.answer(arguments)
                                : method.invoke(sound, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    private interface Fault {
        Object answer(Object[] arguments) throws IOException;
    }
}
