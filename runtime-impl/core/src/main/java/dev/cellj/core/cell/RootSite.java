package dev.cellj.core.cell;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.core.alarm.WakePublisher;
import dev.cellj.core.route.NotHereException;
import dev.cellj.core.socket.Room;
import dev.cellj.core.turn.NotStartedException;
import dev.cellj.core.turn.Output;
import dev.cellj.core.turn.Turns;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.storage.CellStream;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The site of a cell, which holds a lease of its own. The address is null if it is opened without its code. */
final class RootSite implements Site {
    private final CellDirectory directory;
    private final CellKey key;
    private final @Nullable CellAddress address;
    private @Nullable Room room;

    RootSite(CellDirectory directory, CellKey key, @Nullable CellAddress address) {
        this.directory = directory;
        this.key = key;
        this.address = address;
    }

    @Override
    public CellKey key() {
        return key;
    }

    @Override
    public Tenure acquire(Runnable onLost) {
        try {
            return Tenure.acquire(directory.platform().lease(), key, onLost);
        } catch (NotHereException e) {
            leaving();
            throw e;
        } catch (CellJException e) {
            throw e.code() == ErrorCode.UNAVAILABLE ? new NotStartedException(e.getMessage(), e) : e;
        }
    }

    @Override
    public void acquired(Activation activation) {
        directory.residency().place(activation);
    }

    @Override
    public void opened() {
        directory.failedOpenings().opened(key);
    }

    /** A lone node holds no calls, so there each attempt is a caller's own. */
    @Override
    public boolean failedToOpen(String message) {
        return directory.platform().inFleet() && directory.failedOpenings().failed(key, message);
    }

    @Override
    public void leaving() {
        directory.rooms().evacuate(key);
    }

    @Override
    public void release(Output output) {
        output.release();
    }

    @Override
    public LongConsumer wakeListener(Turns turns) {
        return new WakePublisher(directory.wakes(), key, turns);
    }

    @Override
    public void forgetWake() {
        directory.wakes().set(key, CellStream.NEVER);
    }

    @Override
    public Room room() {
        if (room == null) {
            room = directory.rooms().enter(Objects.requireNonNull(address));
        }
        return room;
    }

    @Override
    public void ended(Activation activation) {
        directory.residency().leave(activation);
    }

    @Override
    public void closing(boolean settled) {
        directory.rooms().leave(key, settled);
    }
}
