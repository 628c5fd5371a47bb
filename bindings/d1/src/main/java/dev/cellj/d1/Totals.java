package dev.cellj.d1;

/** What the statements of a script did together. */
record Totals(long statements, long nanos, long rowsRead, long rowsWritten) {
    static final Totals NONE = new Totals(0, 0, 0, 0);

    Totals plus(Database.Outcome outcome) {
        return new Totals(
                statements + 1,
                nanos + outcome.nanos(),
                rowsRead + outcome.rowsRead(),
                rowsWritten + outcome.rowsWritten());
    }
}
