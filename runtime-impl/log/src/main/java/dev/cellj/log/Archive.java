package dev.cellj.log;

import static java.lang.System.Logger.Level.WARNING;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.log.HistoryPolicy.State;
import dev.cellj.ltx.chain.LtxFile;
import dev.cellj.ltx.chain.LtxLayout;
import dev.cellj.ltx.chain.LtxOpener;
import dev.cellj.ltx.codec.CorruptLtxException;
import dev.cellj.ltx.codec.LtxHeader;
import dev.cellj.ltx.codec.LtxReader;
import dev.cellj.spi.lease.Epoch;
import dev.cellj.spi.store.ObjectStore;
import dev.cellj.spi.store.PutOutcome;
import dev.cellj.spi.store.StoredObject;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The past of one cell: hands out bookmarks, and gives up the files that neither they nor the {@link HistoryPolicy}
 * need.
 *
 * <p>A bookmark's pin is durable before anyone hears of it, and no file of a pinned state is given up. The lock is
 * held across I/O, so that a state cannot go between being chosen and being pinned. A failure gives up nothing.
 */
final class Archive {
    private static final System.Logger LOG = System.getLogger(Archive.class.getName());

    /** A pin outlasts its promise by this much, so that the promise can be repeated without a write. */
    private static final Duration RENEWAL = Duration.ofHours(1);

    private static final int WRITE_TRIES = 3;
    private static final Duration FAR = Duration.ofDays(365_000);

    private final Shared node;
    private final CellHistory cell;
    private final Lock lock = new ReentrantLock();
    private final String pinsKey;
    private Map<LtxFile, State> knownStates = Map.of();

    /** Null unless this process stored them: pins that were merely read may not be durable. */
    private @Nullable Pins storedPins;

    /** What all archives of a node share. */
    record Shared(
            ObjectStore store,
            Custody custody,
            Collector collector,
            HistoryPolicy policy,
            Clock clock,
            RandomGenerator random) {}

    Archive(Shared node, CellHistory cell) {
        this.node = node;
        this.cell = cell;
        this.pinsKey = LtxLayout.home(cell.key()) + "bookmarks";
    }

    /** Pins the state in which the chain ends. */
    Bookmark pinNewest() throws IOException {
        lock.lock();
        try {
            Chain chain = cell.chain().orElseThrow();
            return pin(
                    chain.epoch(),
                    chain.plan().isEmpty() ? 0 : chain.plan().getLast().maxTxid());
        } finally {
            lock.unlock();
        }
    }

    Bookmark pinAt(Instant time) throws IOException {
        lock.lock();
        try {
            Chain chain = cell.chain().orElseThrow();
            List<State> states = states(chain);
            Instant now = node.clock.instant();
            // Not every instant has a number of milliseconds.
            long millis = time.isAfter(now.plus(FAR))
                    ? Long.MAX_VALUE
                    : time.isBefore(now.minus(FAR)) ? Long.MIN_VALUE : time.toEpochMilli();
            Optional<State> state = HistoryPolicy.at(states, millis);
            if (state.isEmpty()) {
                throw new CellJException(
                        ErrorCode.NO_SUCH_HISTORY,
                        "Cell %s has no state from %s or before. %s"
                                .formatted(
                                        cell.key(),
                                        time,
                                        states.isEmpty()
                                                ? "It has never been written."
                                                : "Its oldest is from "
                                                        + Instant.ofEpochMilli(states.getFirst()
                                                                .timeMillis()) + "."));
            }
            return pin(state.get().epoch(), state.get().txid());
        } finally {
            lock.unlock();
        }
    }

    /** The state at a bookmark, with its files kept for the reader. */
    CellHistory.View view(String text) throws IOException {
        lock.lock();
        try {
            Chain chain = cell.chain().orElseThrow();
            List<LtxFile> plan = pins().all().stream()
                    .map(Pins.Pin::bookmark)
                    .filter(bookmark -> bookmark.toString().equals(text))
                    .findAny()
                    .flatMap(bookmark -> chain.planTo(bookmark.epoch(), bookmark.txid()))
                    .orElseThrow(() -> new CellJException(
                            ErrorCode.NO_SUCH_HISTORY,
                            "Cell %s has no bookmark '%.80s'. A cell keeps its last %d bookmarks for %d days; ask for one by time."
                                    .formatted(
                                            cell.key(),
                                            text,
                                            Pins.MAX,
                                            node.policy.bookmarkLife().toDays())));
            return new CellHistory.View(plan, List.of(), node.collector.pin(plan));
        } finally {
            lock.unlock();
        }
    }

    /** Gives up what is no longer needed. All files of the chain must be known to be durable. */
    void collect() throws IOException {
        lock.lock();
        try {
            Chain chain = cell.chain().orElse(null);
            if (chain == null) {
                return;
            }
            Set<LtxFile> staying = new HashSet<>(chain.plan());
            for (Pins.Pin pin : pins().all()) {
                chain.planTo(pin.bookmark().epoch(), pin.bookmark().txid()).ifPresent(staying::addAll);
            }
            staying.addAll(node.policy.spare(chain, states(chain), staying, node.clock.millis()));
            Set<LtxFile> obsolete = new HashSet<>(Retention.obsolete(chain, staying));
            Set<LtxFile> superseded = Retention.superseded(chain, staying);
            if (!superseded.isEmpty() && node.custody.stillOwns(cell.key())) {
                obsolete.addAll(superseded);
            }
            cell.giveUp(this, obsolete, node.collector);
        } finally {
            lock.unlock();
        }
    }

    private Bookmark pin(Epoch epoch, long txid) throws IOException {
        long promisedMillis = node.clock.millis() + node.policy.bookmarkLife().toMillis();
        if (storedPins != null) {
            Pins.Pin last = storedPins.all().getLast();
            if (storedPins.find(epoch, txid).equals(Optional.of(last)) && last.untilMillis() >= promisedMillis) {
                return last.bookmark();
            }
        }
        return storePin(epoch, txid, promisedMillis + RENEWAL.toMillis());
    }

    /** The write is conditional, so that one which comes late, as a former owner's may, undoes no later pin. */
    private Bookmark storePin(Epoch epoch, long txid, long untilMillis) throws IOException {
        storedPins = null;
        for (int tries = 0; tries < WRITE_TRIES; tries++) {
            Optional<StoredObject> stored = node.store.get(pinsKey);
            Pins pins = decode(stored).unexpired(node.clock.millis());
            Bookmark bookmark = pins.find(epoch, txid)
                    .map(Pins.Pin::bookmark)
                    .orElseGet(() -> new Bookmark(epoch, txid, node.random.nextLong()));
            Pins next = pins.with(new Pins.Pin(bookmark, untilMillis));
            PutOutcome outcome = stored.isEmpty()
                    ? node.store.create(pinsKey, next.encode())
                    : node.store.replace(pinsKey, stored.get().etag(), next.encode());
            if (outcome instanceof PutOutcome.Unknown(IOException cause)) {
                throw cause;
            }
            if (outcome instanceof PutOutcome.Stored) {
                storedPins = next;
                return bookmark;
            }
        }
        throw new IOException("Another node keeps changing " + pinsKey + ".");
    }

    private Pins decode(Optional<StoredObject> stored) {
        return stored.map(object -> Pins.decode(pinsKey, object.content())).orElse(Pins.NONE);
    }

    private Pins pins() throws IOException {
        Pins pins = storedPins != null ? storedPins : decode(node.store.get(pinsKey));
        return pins.unexpired(node.clock.millis());
    }

    /** Oldest first. Only a file's header has its time, so each is read once. */
    private List<State> states(Chain chain) throws IOException {
        List<State> states = new ArrayList<>();
        Map<LtxFile, State> known = new HashMap<>();
        for (LtxFile file : chain.stateEnds()) {
            try {
                State state = knownStates.get(file);
                states.add(state == null ? read(file) : state);
                known.put(file, states.getLast());
            } catch (CorruptLtxException | NoSuchFileException e) {
                LOG.log(WARNING, "The state that " + file.key() + " gives is left out of its cell's history.", e);
            }
        }
        knownStates = known;
        return states;
    }

    private State read(LtxFile file) throws IOException {
        try (LtxReader reader =
                LtxReader.open(file.key(), LtxOpener.of(node.store).open(file))) {
            LtxHeader header = reader.header();
            return new State(
                    file.epoch(),
                    file.maxTxid(),
                    header.time().toEpochMilli(),
                    (long) header.pageCount() * header.pageSize());
        }
    }
}
