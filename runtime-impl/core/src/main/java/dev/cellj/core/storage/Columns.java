package dev.cellj.core.storage;

import dev.cellj.api.ErrorCode;
import dev.cellj.api.SqlException;
import java.lang.reflect.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns that the rows of one cursor share. */
final class Columns {
    private final List<String> names;
    private volatile @Nullable RowReader lastReader;

    Columns(List<String> names) {
        this.names = names;
    }

    List<String> names() {
        return names;
    }

    /** The last column with exactly that name, or else the last with it in another letter case. */
    int indexOf(String name) {
        int exact = names.lastIndexOf(name);
        if (exact >= 0) {
            return exact;
        }
        for (int i = names.size() - 1; i >= 0; i--) {
            if (names.get(i).equalsIgnoreCase(name)) {
                return i;
            }
        }
        throw missing(name);
    }

    /** Rows are nearly always read as one type, so matching it to the columns happens once. */
    RowReader readerOf(Type type) {
        RowReader reader = lastReader;
        if (reader == null || !reader.type().equals(type)) {
            reader = new RowReader(type, this);
            lastReader = reader;
        }
        return reader;
    }

    SqlException missing(String name) {
        return new SqlException(
                ErrorCode.VALUE_MISMATCH, "The result has no column " + name + ". It has " + names + ".");
    }
}
