package dev.cellj.core.turn;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Grants the turn to one event at a time, in arrival order.
 *
 * <p>While a {@link Section} is open, only its opener and the tasks started inside it get the turn. Only the holder
 * opens or closes a section, so sections close innermost first.
 */
final class InputGate {
    private final Section outermost = new Section(null);

    // Written under this.
    private Section innermost = outermost;
    private boolean granting;
    private volatile @Nullable Event holder;

    /** Where events from outside the cell queue. */
    Section outermost() {
        return outermost;
    }

    @Nullable
    Event holder() {
        return holder;
    }

    /** Starts granting, with an event that goes ahead of all that have queued. */
    synchronized void openFor(Event first) {
        granting = true;
        holder = first;
    }

    /** Queues the event, which hears through {@link Event#granted}. */
    void request(Event event) {
        Event next;
        synchronized (this) {
            event.section().live().waiting.add(event);
            next = holder == null ? passOn() : null;
        }
        if (next != null) {
            next.granted();
        }
    }

    void release() {
        Event next;
        synchronized (this) {
            next = passOn();
        }
        if (next != null) {
            next.granted();
        }
    }

    synchronized Section openSection() {
        innermost = new Section(innermost);
        return innermost;
    }

    /** Tasks that still wait inside the section were started before anything that waits outside, so they go first. */
    synchronized void closeSection(Section section) {
        section.closed = true;
        innermost = section.live();
        section.waiting.reversed().forEach(innermost.waiting::addFirst);
        section.waiting.clear();
    }

    /** The events that could have the turn if its holder gave it up. */
    synchronized List<Event> waiting() {
        return List.copyOf(innermost.waiting);
    }

    private @Nullable Event passOn() {
        Event next = granting ? innermost.waiting.poll() : null;
        if (next != null) {
            next.stampTurn();
        }
        holder = next;
        return next;
    }

    /** The scope of a constructor or of one {@code blockConcurrencyWhile}. Guarded by its gate. */
    static final class Section {
        private final @Nullable Section parent;
        private final Deque<Event> waiting = new ArrayDeque<>(2);
        private boolean closed;

        private Section(@Nullable Section parent) {
            this.parent = parent;
        }

        private Section live() {
            return closed && parent != null ? parent.live() : this;
        }
    }
}
