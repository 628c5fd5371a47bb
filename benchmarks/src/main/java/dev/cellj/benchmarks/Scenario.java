package dev.cellj.benchmarks;

import static dev.cellj.benchmarks.CounterLoad.Route.HELLO;
import static dev.cellj.benchmarks.CounterLoad.Route.INCREMENT;
import static dev.cellj.benchmarks.CounterLoad.Route.READ;

import java.util.List;

/** One row of the results: a load, and how CellJ should compare with workerd under it. */
record Scenario(String name, Load load, Target target) {
    static final List<Scenario> ALL = List.of(
            new Scenario("no-cell", new CounterLoad(HELLO, Cells.fixed(0), 64), Target.speed(3)),
            new Scenario("read-1000-cells", new CounterLoad(READ, Cells.fixed(1000), 64), Target.speed(5)),
            new Scenario("write-1-cell", new CounterLoad(INCREMENT, Cells.fixed(1), 64), Target.speedAndHalfP99(6)),
            new Scenario(
                    "write-1000-cells", new CounterLoad(INCREMENT, Cells.fixed(1000), 64), Target.speedAndHalfP99(4)),
            new Scenario(
                    "write-1-connection", new CounterLoad(INCREMENT, Cells.fixed(1), 1), Target.speedAndHalfP99(2)),
            new Scenario("new-cells", new CounterLoad(INCREMENT, Cells.fresh(), 64), Target.speedAndHalfP99(2)));
}
