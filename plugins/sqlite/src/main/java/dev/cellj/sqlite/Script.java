package dev.cellj.sqlite;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.cellj.api.ErrorCode;
import dev.cellj.api.SqlException;
import dev.cellj.spi.sql.Access;
import dev.cellj.sqlite.ffi.ResultCode;
import dev.cellj.sqlite.ffi.Routine;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** SQL text, compiled one statement at a time, since each may depend on those before it. SQLite finds their ends. */
final class Script implements AutoCloseable {
    static final int MAX_CHARS = 32_000_000;

    private final Connection connection;
    private final Access access;
    private final byte[] text;
    private final Arena arena;
    private final long nativeText;
    private final MemorySegment out;
    private int position;

    @SuppressWarnings("MustBeClosedChecker") // The arena closes with the script.
    Script(Connection connection, Access access, String sql) {
        if (sql.length() > MAX_CHARS) {
            throw new SqlException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The SQL text has %d characters, but the limit is %d. Run it in parts."
                            .formatted(sql.length(), MAX_CHARS));
        }
        if (sql.indexOf('\0') >= 0) {
            throw new SqlException(
                    ErrorCode.SQL_ERROR, "The SQL text has a NUL character. Pass such a value as an argument.");
        }
        this.connection = connection;
        this.access = access;
        text = SqlText.encode(sql);
        skipFiller();
        arena = Arena.ofConfined();
        MemorySegment terminated = arena.allocate(text.length + 1L);
        MemorySegment.copy(text, 0, terminated, JAVA_BYTE, 0, text.length);
        nativeText = terminated.address();
        out = arena.allocate(JAVA_LONG, 2);
    }

    boolean hasNext() {
        return position < text.length;
    }

    /** Compiles the next statement, for the caller to close. */
    Statement next() {
        connection.authorizer().actFor(access);
        int result = (int) Routine.PREPARE_V2.call(
                connection.address(), nativeText + position, -1, out.address(), out.address() + Long.BYTES);
        if (result == ResultCode.TOOBIG) {
            // SQLite's own message would blame a string or blob.
            throw new SqliteFailure(result, "statement too long");
        }
        connection.check(result);
        long statement = out.getAtIndex(JAVA_LONG, 0);
        if (statement == 0) {
            throw new SqlException(ErrorCode.SQL_ERROR, "The SQL text has no statement.");
        }
        position = (int) (out.getAtIndex(JAVA_LONG, 1) - nativeText);
        skipFiller();
        return new Statement(connection, statement, access);
    }

    @Override
    public void close() {
        arena.close();
    }

    /** Moves past spaces, semicolons and comments, so that the last statement is known before it runs. */
    private void skipFiller() {
        while (hasNext()) {
            if (" \t\n\f\r;".indexOf(text[position]) >= 0) {
                position++;
            } else if (isAt("--")) {
                skipComment("\n");
            } else if (isAt("/*")) {
                skipComment("*/");
            } else {
                return;
            }
        }
    }

    private void skipComment(String end) {
        position += 2;
        while (hasNext() && !isAt(end)) {
            position++;
        }
        position = Math.min(text.length, position + end.length());
    }

    private boolean isAt(String token) {
        for (int i = 0; i < token.length(); i++) {
            if (position + i >= text.length || text[position + i] != token.charAt(i)) {
                return false;
            }
        }
        return true;
    }
}
