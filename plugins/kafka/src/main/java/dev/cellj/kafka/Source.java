package dev.cellj.kafka;

import dev.cellj.spi.time.Timekeeper;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps this node in the consumer group of a topic that feeds a queue. A consumer that fails is replaced, and the new one
 * starts from the committed offsets.
 *
 * <p>It runs on one thread, which is never interrupted, since that would cut short a commit or the leaving of the
 * group. It notices between short waits that its version no longer serves, and ends.
 */
final class Source {
    private final Link link;
    private final String group;
    private final Intake intake;
    private final Clients clients;
    private final Timekeeper time;
    private final String name;
    private final Outage outage;

    Source(Link link, String group, Intake intake, Clients clients, Timekeeper time) {
        this.link = link;
        this.group = group;
        this.intake = intake;
        this.clients = clients;
        this.time = time;
        name = "the reader of topic " + link.topic() + " in group " + group;
        outage = new Outage("The source from topic '%s' to queue '%s'".formatted(link.topic(), link.queue()), time);
    }

    /** What its Worker must offer it as. */
    String name() {
        return name;
    }

    void run() {
        while (isServing()) {
            try (Member member = new Member(clients.newConsumer(group), intake, outage, time)) {
                member.join(link.topic());
                while (isServing()) {
                    member.step();
                }
            } catch (RuntimeException | LinkageError e) {
                // The second is a compression codec whose native library does not load.
                rest(outage.failed(Causes.describe(e)));
            }
        }
    }

    /** An offer ends with the serving, whereas a version stops only once all of its work has ended. */
    private boolean isServing() {
        return equals(intake.scope().offered(Source.class).get(name));
    }

    private void rest(Duration pause) {
        long start = time.nanoTime();
        while (isServing() && time.nanoTime() - start < pause.toNanos()) {
            LockSupport.parkNanos(Member.POLL_TIME.toNanos());
        }
    }
}
