package dev.cellj.benchmarks;

import java.io.IOException;
import java.util.Locale;

/** Three nodes with default settings, beside one workerd. */
final class FleetWrites implements Scenario {
    private static final int AIM = 2;
    private static final int IDLE_AIM_MILLIS = 5;

    @Override
    public String name() {
        return "fleet-writes";
    }

    @Override
    public Row run(Setup setup) throws IOException, InterruptedException {
        double workerd = workerdPerSecond(setup);
        try (SlowBucket bucket = new SlowBucket();
                Nodes nodes = Nodes.start(3, bucket.member(setup.cellj()), setup)) {
            SustainedWrites writes = SustainedWrites.measure(nodes, bucket);
            double cellj = writes.load().perSecond();
            String rates = String.format(
                    Locale.ROOT,
                    "%,.0f | %,.0f | %.2fx | %dx | %s",
                    cellj,
                    workerd,
                    cellj / workerd,
                    AIM,
                    cellj >= AIM * workerd ? "yes" : "no");
            return Row.once(this, "writes a second", rates)
                    .and(writes.costRow(this))
                    .and(Row.ofLatencies(this, nodes.writeWhenIdle(), IDLE_AIM_MILLIS));
        }
    }

    private static double workerdPerSecond(Setup setup) throws IOException, InterruptedException {
        try (Nodes workerd = Nodes.start(1, setup.workerd(), setup)) {
            workerd.createCells();
            workerd.write(setup.roundLength());
            workerd.total();
            long before = workerd.total();
            Wrk.Result load = workerd.write(setup.roundLength().multipliedBy(setup.rounds()));
            workerd.verify(load, before);
            return load.perSecond();
        }
    }
}
