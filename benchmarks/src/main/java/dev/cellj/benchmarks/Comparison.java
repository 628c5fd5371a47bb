package dev.cellj.benchmarks;

import java.util.Locale;

/** The medians of one scenario on both servers. */
record Comparison(Scenario scenario, Sample cellj, Sample workerd) {
    static final String MARKDOWN_HEADER = """
            | Scenario | CellJ req/s | workerd req/s | Ratio | Target | Met | p50 ms | p99 ms | RSS MiB |
            |---|--:|--:|--:|---|---|--:|--:|--:|""";

    String markdownRow() {
        return String.format(
                Locale.ROOT,
                "| %s | %,.0f | %,.0f | %.2fx | %s | %s | %.2f / %.2f | %.2f / %.2f | %,.0f / %,.0f |",
                scenario.name(),
                cellj.perSecond(),
                workerd.perSecond(),
                cellj.perSecond() / workerd.perSecond(),
                scenario.target(),
                scenario.target().isMet(cellj, workerd) ? "yes" : "no",
                cellj.p50Millis(),
                workerd.p50Millis(),
                cellj.p99Millis(),
                workerd.p99Millis(),
                cellj.residentMebibytes(),
                workerd.residentMebibytes());
    }
}
