package dev.cellj.benchmarks;

/** A line of a Markdown table. Rows with the same header share a table. */
record Row(String header, String line) {
    /** For a scenario that runs once. The columns are the last five. */
    static Row once(Scenario scenario, String figure, String columns) {
        return new Row("""
                | Scenario | Figure | CellJ | workerd | Ratio | Target | Met |
                |---|---|--:|--:|--:|---|---|""", "| %s | %s | %s |".formatted(scenario.name(), figure, columns));
    }

    static Row failure(Scenario scenario, Exception cause) {
        return new Row(
                "| Failed scenario | Reason |\n|---|---|",
                "| %s | %s |".formatted(scenario.name(), cause.toString().replaceAll("[\\s|]+", " ")));
    }
}
