package dev.cellj.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.fixtures.Eventually;
import dev.cellj.fixtures.sql.Replica;
import dev.cellj.fixtures.sql.SqlCell;
import dev.cellj.spi.sql.DatabaseLostException;
import dev.cellj.spi.sql.OpenCellSql;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConcurrentCallsTest {
    @Test
    void callsPastTheCapWaitAndCanBeInterruptedThere(@TempDir Path folder) throws Exception {
        OpenCellSql driver = Drivers.start(folder, Map.of("SQL_MAX_CONCURRENT_CALLS", "1"));
        Call running = Call.start(driver, "running", SqlCell.ENDLESS);
        Eventually.await(
                "it is inside SQLite",
                () -> Arrays.stream(running.thread.getStackTrace())
                        .anyMatch(frame -> frame.getMethodName().equals("readBatch")));
        Call queued = Call.start(driver, "queued", SqlCell.ENDLESS).waiting();
        Call patient = Call.start(driver, "patient", "SELECT 7").waiting();

        queued.interrupt();
        assertThat(patient.result.isDone()).isFalse();
        running.interrupt();
        assertThat(patient.result.get()).isEqualTo(7L);
        patient.cell.close();
    }

    private record Call(SqlCell cell, Thread thread, FutureTask<Object> result) {
        static Call start(OpenCellSql driver, String name, String sql) {
            SqlCell cell = SqlCell.open(driver, name, new Replica());
            FutureTask<Object> result = new FutureTask<>(() -> cell.value(sql));
            return new Call(cell, Thread.ofPlatform().daemon().start(result), result);
        }

        Call waiting() {
            Eventually.await("it waits", () -> thread.getState() == Thread.State.WAITING);
            return this;
        }

        void interrupt() throws InterruptedException {
            cell.sql().interrupt();
            thread.join();
            assertThat(result.exceptionNow()).isInstanceOf(DatabaseLostException.class);
            cell.close();
        }
    }
}
