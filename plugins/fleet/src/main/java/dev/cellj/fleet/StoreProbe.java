package dev.cellj.fleet;

import static java.lang.System.Logger.Level.WARNING;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.log.Parallel;
import dev.cellj.spi.store.ETag;
import dev.cellj.spi.store.ObjectInfo;
import dev.cellj.spi.store.ObjectStore;
import dev.cellj.spi.store.PutOutcome;
import dev.cellj.spi.time.Timekeeper;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Refuses a store that is seen to break a promise on which ownership rests. A check that only meets errors proves
 * nothing either way, and ends in a warning. All checks run at once, each on fresh keys, in three round trips.
 */
public final class StoreProbe {
    private static final System.Logger LOG = System.getLogger("dev.cellj.fleet");
    private static final int TRIES = 3;
    private static final int RACERS = 8;
    private static final int CREATE_RACES = 2;
    private static final int REPLACE_RACES = 4;

    /** A store that checks a condition before it takes in the body errs more often, the longer the body. */
    private static final int FIRST_RACER_BYTES = 1 << 20;
    /** Once a bucket has passed, later starts do not pay for that again. */
    private static final int RACER_BYTES = 32 << 10;

    private static final String PASSED = "probe/passed";

    private static final byte[] FIRST = "the first content".getBytes(UTF_8);
    private static final byte[] SECOND = "the second".getBytes(UTF_8);

    private final ObjectStore store;
    private final Timekeeper time;
    private final String folder;
    private final AtomicInteger lastNumber = new AtomicInteger();
    private final Queue<String> keys = new ConcurrentLinkedQueue<>();

    private final int racerBytes;
    private volatile boolean inconclusive;

    private StoreProbe(ObjectStore store, Timekeeper time, String folder, int racerBytes) {
        this.racerBytes = racerBytes;
        this.store = store;
        this.time = time;
        this.folder = folder;
    }

    /** Throws {@link ErrorCode#BAD_SETTING}, naming the checks that failed. */
    public static void check(ObjectStore store, Timekeeper time, RandomGenerator random) throws IOException {
        boolean first = store.get(PASSED).isEmpty();
        String folder = "probe/" + HexFormat.of().toHexDigits(random.nextLong()) + "/";
        StoreProbe probe = new StoreProbe(store, time, folder, first ? FIRST_RACER_BYTES : RACER_BYTES);
        probe.run();
        if (first && !probe.inconclusive) {
            store.put(PASSED, _ -> {});
        }
    }

    private void run() throws IOException {
        List<Check> checks = new ArrayList<>(List.of(
                new Check("a second create is refused", this::refusesSecondCreate),
                new Check("a replace is read back", this::showsReplace),
                new Check("a stale replace is refused", this::refusesStaleReplace),
                new Check("a range has the right bytes", this::readsRange),
                new Check("a new object is listed", this::listsNewObject)));
        checks.addAll(Collections.nCopies(CREATE_RACES, new Check("one racing create wins", this::oneCreateWins)));
        checks.addAll(Collections.nCopies(REPLACE_RACES, new Check("one racing replace wins", this::oneReplaceWins)));
        List<String> failed;
        try {
            failed =
                    Parallel.map(time, checks, check -> fails(check) ? List.of(check.name()) : List.<String>of())
                            .stream()
                            .flatMap(List::stream)
                            .distinct()
                            .toList();
        } finally {
            cleanUp();
        }
        if (!failed.isEmpty()) {
            throw new CellJException(
                    ErrorCode.BAD_SETTING,
                    "The bucket could lose writes, because it fails the check '%s'. Use a store with atomic conditional writes, ranged reads and consistent lists."
                            .formatted(String.join("', and '", failed)));
        }
    }

    private boolean fails(Check check) {
        for (int tries = 1; ; tries++) {
            String key = folder + lastNumber.incrementAndGet() + "/object";
            keys.add(key);
            try {
                return !check.rule().holdsFor(key);
            } catch (ProtocolException _) {
                return true;
            } catch (IOException e) {
                if (tries == TRIES) {
                    inconclusive = true;
                    LOG.log(WARNING, "The bucket''s check ''{0}'' did not finish: {1}", check.name(), e.getMessage());
                    return false;
                }
            }
        }
    }

    private void cleanUp() {
        try {
            store.delete(List.copyOf(keys));
        } catch (IOException e) {
            LOG.log(WARNING, "Objects under {0} may be left in the bucket: {1}", folder, e.getMessage());
        }
    }

    private boolean refusesSecondCreate(String key) throws IOException {
        ETag first = stored(store.create(key, FIRST));
        return isRefused(store.create(key, SECOND)) && has(key, first, FIRST);
    }

    private boolean showsReplace(String key) throws IOException {
        ETag first = stored(store.create(key, FIRST));
        return has(key, stored(store.replace(key, first, SECOND)), SECOND);
    }

    private boolean refusesStaleReplace(String key) throws IOException {
        ETag first = stored(store.create(key, FIRST));
        stored(store.replace(key, first, SECOND));
        return isRefused(store.replace(key, first, FIRST));
    }

    private boolean readsRange(String key) throws IOException {
        store.put(key, out -> out.write(FIRST));
        try (InputStream in = store.read(key, 4, 5)) {
            return Arrays.equals(in.readAllBytes(), Arrays.copyOfRange(FIRST, 4, 9));
        }
    }

    private boolean listsNewObject(String key) throws IOException {
        store.put(key, out -> out.write(FIRST));
        return store.listAll(key.substring(0, key.lastIndexOf('/') + 1))
                .equals(List.of(new ObjectInfo(key, FIRST.length)));
    }

    private boolean oneCreateWins(String key) throws IOException {
        return oneWins(content -> store.create(key, content));
    }

    private boolean oneReplaceWins(String key) throws IOException {
        ETag first = stored(store.create(key, FIRST));
        return oneWins(content -> store.replace(key, first, content));
    }

    /** A store may answer the losers of a race with an error. */
    private boolean oneWins(Function<byte[], PutOutcome> write) throws IOException {
        List<PutOutcome> outcomes = Parallel.map(
                time,
                IntStream.range(0, RACERS).boxed().toList(),
                racer -> write.apply(Arrays.copyOf(new byte[] {racer.byteValue()}, racerBytes)));
        long winners =
                outcomes.stream().filter(PutOutcome.Stored.class::isInstance).count();
        if (winners == 0) {
            for (PutOutcome outcome : outcomes) {
                requireAnswer(outcome);
            }
        }
        return winners == 1;
    }

    private boolean has(String key, ETag etag, byte[] content) throws IOException {
        return store.get(key)
                .filter(object -> object.etag().equals(etag) && Arrays.equals(object.content(), content))
                .isPresent();
    }

    private static ETag stored(PutOutcome outcome) throws IOException {
        requireAnswer(outcome);
        if (outcome instanceof PutOutcome.Stored(ETag etag)) {
            return etag;
        }
        throw new ProtocolException("A write whose condition held was refused.");
    }

    private static boolean isRefused(PutOutcome outcome) throws IOException {
        requireAnswer(outcome);
        return outcome instanceof PutOutcome.Refused;
    }

    private static void requireAnswer(PutOutcome outcome) throws IOException {
        if (outcome instanceof PutOutcome.Unknown(IOException cause)) {
            throw cause;
        }
    }

    private record Check(String name, Rule rule) {}

    @FunctionalInterface
    private interface Rule {
        /** False, or a {@link ProtocolException}, if the store breaks the rule. */
        boolean holdsFor(String key) throws IOException;
    }
}
