package dev.cellj.cron;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What {@code cellj cron} asks of a node. */
interface CronService {
    String NONE = "No running Worker has a cron. Check that the node runs, and that a manifest has triggers.crons.";

    /** The crons of the Workers that the node serves, by the Worker's name and then in the manifest's order. */
    List<Cron> list();

    /** Either may be left out if there is only one. */
    Outcome trigger(Optional<String> worker, Optional<String> cron);

    record Cron(String worker, String cron, Instant next) {}
}
