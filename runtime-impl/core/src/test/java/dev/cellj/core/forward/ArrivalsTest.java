package dev.cellj.core.forward;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ArrivalsTest {
    private final Arrivals arrivals = new Arrivals();

    @Test
    void aRunGoesOnAfterItsErrandsHaveBeenAnswered() {
        arrivals.answer(arrivals.arrive(1, 0));

        assertThat(arrivals.arrive(1, 1).broken).isFalse();
    }

    @Test
    void onlyAnAnsweredRunIsForgottenAndThenItCannotGoOn() {
        arrivals.arrive(-1, 0);
        for (int run = 0; run <= Arrivals.ANSWERED_RUNS_KEPT; run++) {
            arrivals.answer(arrivals.arrive(run, 0));
        }

        assertThat(arrivals.arrive(-1, 1).broken).isFalse();
        assertThat(arrivals.arrive(0, 1).broken).isTrue();
    }
}
