package dev.cellj.core.cell;

import static java.lang.System.Logger.Level.ERROR;
import static java.lang.System.Logger.Level.WARNING;

import dev.cellj.api.AlarmInfo;
import dev.cellj.api.Cell;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.core.call.Call;
import dev.cellj.core.call.Reply;
import dev.cellj.core.socket.Recipient;
import dev.cellj.core.socket.Socket;
import dev.cellj.core.storage.InstanceStorage;
import dev.cellj.core.storage.Timers;
import dev.cellj.core.turn.Turns;
import dev.cellj.spi.fleet.Residents.NextWake;
import dev.cellj.spi.lease.Epoch;

/** A constructed cell, and the kinds of event that it handles. Used only in turns. */
record Instance(Cell cell, CellClass cellClass, InstanceStorage storage, Turns turns, Epoch epoch) {
    private static final System.Logger LOG = System.getLogger(Instance.class.getName());

    Reply answer(Call call) {
        return cellClass.methods().dispatch(cell, call, turns);
    }

    boolean hear(Socket socket, Recipient.Callback callback) throws Exception {
        callback.call(cell, socket.handleFor(turns));
        return true;
    }

    /** Runs the earliest alarm or timer that is due, if one is, and publishes when to look next. */
    NextWake look() {
        Timers timers = storage.timers();
        if (timers.isRunning()) {
            throw new CellJException(ErrorCode.OVERLOADED, "Its last run has passed its budget, and has not ended.");
        }
        timers.startDue().ifPresent(run -> ring(run, timers));
        return new NextWake(epoch, storage.publishWakeTime());
    }

    private void ring(AlarmInfo run, Timers timers) {
        Throwable failure = null;
        try {
            if (!cellClass.handlesAlarms()) {
                throw new IllegalStateException(cellClass.type().getName() + " no longer overrides alarm().");
            }
            cell.alarm(run);
        } catch (Throwable e) {
            failure = e;
        }
        turns.checkAlive();
        turns.exclusion().abandonTransactions();
        if (failure == null) {
            timers.succeed();
            return;
        }
        String what = run.timer().map(name -> "Timer '%.100s'".formatted(name)).orElse("The alarm") + " of "
                + turns.describe();
        if (timers.fail(run, failure)) {
            LOG.log(ERROR, what + " failed its last retry, and is dropped", failure);
        } else {
            LOG.log(WARNING, what + " failed", failure);
        }
    }
}
