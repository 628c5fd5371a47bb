package dev.cellj.core;

import static dev.cellj.core.TestNode.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.ErrorCode;
import dev.cellj.api.SqlException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What explicit transactions do about foreign keys. */
class ForeignKeyTest extends OnNode {
    @BeforeEach
    void createTables() {
        node.tell("a", cell -> cell.sql.exec("""
                CREATE TABLE parent (id INTEGER PRIMARY KEY); INSERT INTO parent VALUES (1);
                CREATE TABLE child (parent REFERENCES parent ON DELETE CASCADE); INSERT INTO child VALUES (1);
                CREATE TABLE late (parent REFERENCES parent DEFERRABLE INITIALLY DEFERRED)"""));
    }

    @Test
    void theOutermostTransactionRefusesADeferredKeyThatItLeavesBroken() {
        node.tell("a", cell -> {
            cell.storage.put("n", 1);
            assertThatThrownBy(() -> cell.storage.transaction(() -> cell.sql.exec("INSERT INTO late VALUES (2)")))
                    .isInstanceOf(SqlException.class)
                    .hasMessageContaining("a row of late refers to no row of parent");
        });
        assertThat(number("a", "n")).isOne();
        assertThat(parentsIn("late")).isEmpty();
    }

    @Test
    void whatIsAroundATransactionMayMendItsKey() {
        node.tell("a", cell -> {
            cell.storage.transaction(() -> {
                cell.storage.transaction(() -> cell.sql.exec("INSERT INTO late VALUES (2)"));
                cell.sql.exec("INSERT INTO parent VALUES (2)");
            });
            cell.sql.exec("INSERT INTO late VALUES (3)");
            cell.storage.transaction(() -> cell.storage.put("n", 1));
            cell.sql.exec("INSERT INTO parent VALUES (3)");
        });
        assertThat(parentsIn("late")).containsExactly(2L, 3L);
    }

    @Test
    void nothingCascadesUntilTheTransactionThatSwitchedThemOffEnds() {
        node.tell(
                "a",
                cell -> cell.storage.transaction(handle -> {
                    handle.enforceForeignKeys(false);
                    return cell.sql.exec("DELETE FROM parent; INSERT INTO parent VALUES (1)");
                }));
        assertThat(parentsIn("child")).containsExactly(1L);

        node.tell("a", cell -> cell.sql.exec("DELETE FROM parent"));
        assertThat(parentsIn("child")).isEmpty();
    }

    @Test
    void anOrphanMadeWhileTheyWereOffUndoesTheTransaction() {
        node.tell("a", cell -> {
            assertThat(failureOf(() -> cell.storage.transaction(handle -> {
                        handle.enforceForeignKeys(false);
                        cell.sql.exec("INSERT INTO child VALUES (2)");
                        handle.enforceForeignKeys(true);
                        return true;
                    })))
                    .isEqualTo(ErrorCode.SQL_CONSTRAINT);
        });
        assertThat(parentsIn("child")).containsExactly(1L);
    }

    @Test
    void aDeferredKeyMayBeMendedWhileTheyAreOff() {
        node.tell(
                "a",
                cell -> cell.storage.transaction(handle -> {
                    cell.sql.exec("INSERT INTO late VALUES (2)");
                    handle.enforceForeignKeys(false);
                    return cell.sql.exec("INSERT INTO parent VALUES (2)");
                }));
        assertThat(parentsIn("late")).containsExactly(2L);
    }

    private List<Long> parentsIn(String table) {
        return node.ask(
                "a", cell -> cell.sql.exec("SELECT parent FROM " + table).toList(Long.class));
    }
}
