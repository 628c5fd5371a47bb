package dev.cellj.benchmarks;

import java.io.IOException;

/** A Jakarta REST resource beside workerd's plain handler. */
final class RestHello implements Scenario {
    @Override
    public String name() {
        return "rest-hello";
    }

    @Override
    public Row run(Setup setup) throws IOException, InterruptedException {
        Contender rest = Contender.cellj("target/rest-worker");
        return new Race(name(), new CounterLoad(Route.HELLO, Cells.fixed(0), 64), Target.speed(2))
                .run(new Setup(rest, setup.workerd(), setup.data(), setup.rounds(), setup.roundLength()));
    }
}
