package dev.cellj.isolates;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.loader.Isolate;
import dev.cellj.api.loader.Limits;
import dev.cellj.isolates.Message.Failed;
import dev.cellj.isolates.Message.Finished;
import dev.cellj.isolates.Message.Invoke;
import dev.cellj.isolates.Message.Load;
import dev.cellj.isolates.Message.Ready;
import dev.cellj.isolates.Message.Stop;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One loaded Worker, as its host sees it. It outlives its isolate: if that has ended, the next call starts another. */
final class Loaded {
    private static final Duration LOAD_DEADLINE = Duration.ofSeconds(30);

    private final Isolates isolates;
    private final Isolate kind;
    private final Load load;
    private final Grants grants;
    private final Limits limits;
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile @Nullable Link current;

    Loaded(Isolates isolates, Isolate kind, Load load, Grants grants, Limits limits) {
        this.isolates = isolates;
        this.kind = kind;
        this.load = load;
        this.grants = grants;
        this.limits = limits;
    }

    Grants grants() {
        return grants;
    }

    Limits limits() {
        return limits;
    }

    /** Starts its isolate, which checks its classes. */
    void start() {
        reserve().release();
    }

    /** The subrequests are counted here, where the guest cannot cheat. */
    Finished invoke(Invoke job) {
        int allowed = job.limits().subrequests();
        String tooMany = "The loaded Worker made more than its " + allowed + " subrequests.";
        AtomicInteger made = new AtomicInteger();
        Link link = reserve();
        try {
            Finished finished = link.run(job, job.limits().wallTime(), subrequest -> {
                int over = made.incrementAndGet() - allowed;
                return over <= 0 ? grants.serve(subrequest) : over == 1 ? new Stop(tooMany) : null;
            });
            return made.get() > allowed
                    ? new Finished(new Failed(ErrorCode.LIMIT_EXCEEDED, tooMany), finished.logs())
                    : finished;
        } finally {
            link.release();
        }
    }

    /** Does not wait, not even for an isolate that is starting. */
    void close() {
        closed.set(true);
        Link link = current;
        if (link != null) {
            link.retire();
        }
    }

    private synchronized Link reserve() {
        if (closed.get()) {
            throw new CellJException(
                    ErrorCode.UNAVAILABLE, "The loaded Worker was closed, or its host was replaced. Load it again.");
        }
        Link link = current;
        if (link != null && link.reserve()) {
            return link;
        }
        link = isolates.start(kind);
        current = link;
        if (closed.get()) {
            link.retire();
        }
        try {
            link.run(load, LOAD_DEADLINE, Link.Answerer.NONE).result().expect(Ready.class);
            return link;
        } catch (RuntimeException e) {
            link.end(Failed.of(e));
            throw e;
        }
    }
}
