package dev.cellj.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.fixtures.ManualTime;
import dev.cellj.log.HistoryPolicy.State;
import dev.cellj.ltx.chain.LtxFile;
import dev.cellj.ltx.chain.LtxLayout;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Epoch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import net.jqwik.api.constraints.IntRange;

class HistoryPolicyTest {
    private static final CellKey CELL = new CellKey("A:1");
    private static final Duration WEEK = Duration.ofDays(7);
    private static final long DATABASE_BYTES = 4096;

    @Provide
    Arbitrary<List<Duration>> pauses() {
        return Arbitraries.frequencyOf(
                        Tuple.of(20, Arbitraries.longs().between(0, 20_000)),
                        Tuple.of(8, Arbitraries.longs().between(0, 3_600_000)),
                        Tuple.of(2, Arbitraries.longs().between(0, 200_000_000)))
                .map(Duration::ofMillis)
                .list()
                .ofMinSize(100)
                .ofMaxSize(200);
    }

    @Property(tries = 25, seed = "1")
    void givenRoomEveryMultipleOfAStepHasItsExactState(@ForAll("pauses") List<Duration> pauses) {
        Cell cell = new Cell(new HistoryPolicy(WEEK, 1000));
        pauses.forEach(cell::foldAfter);
        cell.assertExactAt(Duration.ofDays(1), WEEK);
        cell.assertExactAt(Duration.ofHours(1), Duration.ofDays(1));
        cell.assertExactAt(Duration.ofMinutes(1), Duration.ofHours(1));
        cell.assertExactAt(Duration.ofSeconds(1), Duration.ofMinutes(5));
    }

    @Property(tries = 25, seed = "2")
    void historyFitsItsRoomAndNeverGivesALaterState(
            @ForAll("pauses") List<Duration> pauses, @ForAll @IntRange(min = 1, max = 16) int sizeFactor) {
        Cell cell = new Cell(new HistoryPolicy(WEEK, sizeFactor));
        for (Duration pause : pauses) {
            if (cell.foldAfter(pause)) {
                assertThat(LtxFile.totalBytes(cell.history())).isLessThanOrEqualTo(sizeFactor * DATABASE_BYTES);
            }
        }
        for (State asked : cell.all) {
            HistoryPolicy.at(cell.states(), asked.timeMillis() - 1).ifPresent(state -> {
                assertThat(state.txid()).isLessThan(asked.txid());
                assertThat(cell.chain.planTo(Epoch.FIRST, state.txid())).isPresent();
            });
        }
    }

    @Property(tries = 5, seed = "3")
    void withNoReachNothingIsSpared(@ForAll("pauses") List<Duration> pauses) {
        Cell cell = new Cell(new HistoryPolicy(Duration.ZERO, 16));
        for (Duration pause : pauses) {
            cell.foldAfter(pause);
            assertThat(cell.history()).isEmpty();
        }
    }

    @Example
    void aBusyCellKeepsItsDaysWithinTheBoundOnFiles() {
        Cell cell = new Cell(new HistoryPolicy(WEEK, 1000));
        for (int i = 0; i < 1400; i++) {
            if (cell.foldAfter(i < 1000 ? Duration.ofMinutes(14) : Duration.ofSeconds(1))) {
                assertThat(cell.history()).hasSizeLessThanOrEqualTo(HistoryPolicy.MAX_FILES);
            }
        }
        cell.assertExactAt(Duration.ofDays(1), WEEK);
        assertThat(HistoryPolicy.at(cell.states(), cell.now() - WEEK.plusDays(2).toMillis()))
                .isEmpty();
    }

    @Example
    void aClockThatWentBackGivesNoStateWithALaterCommitInIt() {
        List<State> states = List.of(
                new State(Epoch.FIRST, 1, 10, 0), new State(Epoch.FIRST, 2, 30, 0), new State(Epoch.FIRST, 3, 15, 0));
        assertThat(HistoryPolicy.at(states, 20)).contains(states.getFirst());
    }

    /** A cell's files, folded and compacted as storage would. */
    private static final class Cell {
        final ManualTime time = new ManualTime();
        final HistoryPolicy policy;
        final List<State> all = new ArrayList<>();
        Chain chain = Chain.of(Epoch.FIRST, List.of());

        Cell(HistoryPolicy policy) {
            this.policy = policy;
        }

        /** True if that led to a compaction. */
        boolean foldAfter(Duration pause) {
            time.advance(pause);
            long txid = all.size() + 1L;
            all.add(new State(Epoch.FIRST, txid, now(), DATABASE_BYTES));
            String key = LtxLayout.key(CELL, Epoch.FIRST, 0, txid, txid);
            chain = chain.with(new LtxFile(key, Epoch.FIRST, 0, txid, txid, txid == 1 ? DATABASE_BYTES : 200));
            Optional<Compaction> due = Compaction.due(chain, DATABASE_BYTES, 4, _ -> true);
            due.ifPresent(merge -> {
                chain = chain.with(merge.output(CELL, Math.min(merge.inputBytes(), DATABASE_BYTES)));
                Set<LtxFile> staying = new HashSet<>(chain.plan());
                staying.addAll(policy.spare(chain, states(), staying, now()));
                chain = chain.without(Retention.obsolete(chain, staying));
            });
            return due.isPresent();
        }

        void assertExactAt(Duration step, Duration reach) {
            List<State> kept = states();
            for (long at = now() - now() % step.toMillis(); at >= now() - reach.toMillis(); at -= step.toMillis()) {
                assertThat(HistoryPolicy.at(kept, at)).isEqualTo(HistoryPolicy.at(all, at));
            }
        }

        List<LtxFile> history() {
            return chain.files().stream()
                    .filter(file -> !chain.plan().contains(file))
                    .toList();
        }

        List<State> states() {
            return chain.stateEnds().stream()
                    .map(file -> all.get((int) file.maxTxid() - 1))
                    .toList();
        }

        long now() {
            return time.clock().millis();
        }
    }
}
