package dev.cellj.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.cellj.fixtures.sql.Replica;
import dev.cellj.fixtures.sql.SqlCell;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.sql.DatabaseLostException;
import dev.cellj.spi.sql.OpenCellSql;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class WorkFolderTest {
    private static final String GROW = "CREATE TABLE t AS SELECT 1 AS n, zeroblob(300000) AS body";

    @TempDir
    Path data;

    private Path work;
    private OpenCellSql driver;

    @BeforeEach
    void start() {
        work = data.resolve("work");
        driver = Drivers.start(data);
    }

    @Test
    void smallCellTouchesNoDisk() {
        SqlCell cell = Drivers.newCell(driver);
        cell.exec("CREATE TABLE t AS SELECT 1");
        cell.commit();
        cell.sql().close(cell.replica().position());
        assertThat(work).doesNotExist();
    }

    @Test
    void discardedCopyIsDeleted() throws IOException {
        SqlCell cell = largeCell("a");
        assertThat(files()).hasSize(1);
        cell.close();
        assertThat(work).isEmptyDirectory();
    }

    @Test
    void keptCopyIsReusedAfterARestartAndLeftoversAreDeleted() throws IOException {
        Replica replica = keep(largeCell("a"));
        Files.writeString(work.resolve("1.work"), "left by a crash");
        try (SqlCell cell = SqlCell.open(Drivers.start(data), "a", replica)) {
            assertThat(replica.copies()).isEqualTo(1);
            assertThat(files()).singleElement().asString().doesNotEndWith(".kept");
            cell.exec("UPDATE t SET n = 2");
            assertThat(cell.commit()).isPositive();
        }
    }

    @Test
    void copyIsNotReusedOnceTheCellHasMovedOnElsewhere(@TempDir Path elsewhere) {
        Replica replica = keep(largeCell("a"));
        try (SqlCell cell = SqlCell.open(Drivers.start(elsewhere), "a", replica)) {
            cell.exec("UPDATE t SET n = 2");
            cell.commit();
        }
        try (SqlCell cell = SqlCell.open(driver, "a", replica)) {
            assertThat(cell.value("SELECT n FROM t")).isEqualTo(2L);
        }
        assertThat(work).isEmptyDirectory();
    }

    @Test
    void copyThatIsAheadOfThePositionIsNotKept() {
        SqlCell cell = largeCell("a");
        cell.exec("UPDATE t SET n = 2");
        cell.sql().commit();
        keep(cell);
        assertThat(work).isEmptyDirectory();
    }

    @Test
    void oldestKeptCopyMakesRoom() throws IOException {
        driver = Drivers.start(data, Map.of("SQL_MAX_KEPT_BYTES", "700000"));
        Replica oldest = keep(largeCell("a"));
        keep(largeCell("b"));
        keep(largeCell("c"));
        assertThat(files()).hasSize(2);
        SqlCell.open(driver, "a", oldest).close();
        assertThat(oldest.copies()).isEqualTo(2);
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void largeCellsShareFewDescriptors() {
        var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        long before = system.getOpenFileDescriptorCount();
        List<SqlCell> cells =
                IntStream.range(0, 150).mapToObj(i -> largeCell("c" + i)).toList();
        assertThat(system.getOpenFileDescriptorCount() - before).isLessThan(80);
        for (SqlCell cell : cells) {
            cell.exec("UPDATE t SET n = 2");
            assertThat(cell.commit()).isPositive();
            cell.close();
        }
    }

    @Test
    void interruptedThreadDoesNotHarmTheFile() {
        Thread.currentThread().interrupt();
        try (SqlCell cell = SqlCell.open(driver, "a", keep(largeCell("a")))) {
            assertThat(cell.value("SELECT n FROM t")).isEqualTo(1L);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void failingDiskLosesTheDatabaseUntilTheFaultClears() throws IOException {
        Files.writeString(work, "in the folder's way");
        try (SqlCell cell = Drivers.newCell(driver)) {
            cell.exec(GROW);
            assertThatThrownBy(cell::commit)
                    .isInstanceOf(DatabaseLostException.class)
                    .hasMessageContaining(work.toString());
            assertThatThrownBy(cell::commit).isInstanceOf(DatabaseLostException.class);
        }
        Files.delete(work);
        largeCell("cell").close();
    }

    @Test
    void cutWorkingFileLosesTheDatabase() throws IOException {
        try (SqlCell cell = SqlCell.open(driver, "a", keep(largeCell("a")))) {
            Files.write(files().getFirst(), new byte[0]);
            assertThatThrownBy(() -> cell.exec("SELECT * FROM t")).isInstanceOf(DatabaseLostException.class);
        }
    }

    @Test
    void pagesThatAreNoDatabaseFailTheOpenAndLeaveNothing() {
        Replica garbage = new Replica(4096, new byte[4096 * 100]);
        assertThatThrownBy(() -> driver.open(new CellKey("Test:a"), garbage))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("Test:a");
        assertThat(garbage.closes()).isEqualTo(1);
        assertThat(work).isEmptyDirectory();
    }

    @Test
    void discardingAFacetAfterARestartSparesItsParentAndSiblings() throws IOException {
        CellKey root = new CellKey("Test:a");
        CellKey sibling = root.facet("sibling");
        keep(largeCell(root.facet("gone")));
        keep(largeCell(root.facet("gone").facet("b").facet("c")));
        Map<CellKey, Replica> spared = Map.of(root, keep(largeCell(root)), sibling, keep(largeCell(sibling)));
        OpenCellSql restarted = Drivers.start(data);
        assertThat(files()).hasSize(4);
        restarted.discard(root.facet("gone"));
        assertThat(files()).hasSize(2);
        spared.forEach((key, replica) -> {
            SqlCell.open(restarted, key, replica).close();
            assertThat(replica.copies()).isEqualTo(1);
        });
    }

    private SqlCell largeCell(String name) {
        return largeCell(new CellKey("Test:" + name));
    }

    private SqlCell largeCell(CellKey key) {
        SqlCell cell = SqlCell.open(driver, key, new Replica());
        cell.exec(GROW);
        cell.commit();
        return cell;
    }

    private static Replica keep(SqlCell cell) {
        cell.sql().close(cell.replica().position());
        return cell.replica();
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(work)) {
            return files.toList();
        }
    }
}
