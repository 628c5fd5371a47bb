package dev.cellj.d1;

import dev.cellj.api.ErrorCode;
import dev.cellj.api.SqlException;
import dev.cellj.d1.Database.Query;
import dev.cellj.spi.Utf8Text;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** SQL of any length, read piece by piece. It runs as one transaction, so its own {@code BEGIN} and {@code COMMIT} are dropped. */
final class Script {
    private static final int PIECE_BYTES = 1 << 20;
    private static final int MAX_STATEMENT_CHARS = 8 << 20;
    private static final Pattern BEGIN =
            Pattern.compile("(?i)BEGIN(\\s+(DEFERRED|IMMEDIATE|EXCLUSIVE))?(\\s+TRANSACTION)?");
    private static final Pattern COMMIT = Pattern.compile("(?i)(COMMIT|END)(\\s+TRANSACTION)?");

    private final String placePrefix;
    private final Pieces pieces;
    private final Splitter splitter = new Splitter();
    private OptionalInt uncommittedLine = OptionalInt.empty();
    private boolean ended;

    /** The text, in pieces, and then empty ones. */
    @FunctionalInterface
    private interface Pieces {
        String next() throws IOException;
    }

    private Script(String placePrefix, Pieces pieces) {
        this.placePrefix = placePrefix;
        this.pieces = pieces;
    }

    static Script ofText(String sql) {
        Iterator<String> once = List.of(sql).iterator();
        return new Script("Line ", () -> once.hasNext() ? once.next() : "");
    }

    /** A file as a person has saved it. */
    static Script ofFile(String name, InputStream content) {
        InputStream in = new BufferedInputStream(content);
        AtomicInteger line = new AtomicInteger(1);
        return new Script(name + ":", () -> {
            ByteArrayOutputStream lines = new ByteArrayOutputStream();
            lines.write(in.readNBytes(PIECE_BYTES));
            for (int next = in.read(); next >= 0; next = next == '\n' ? -1 : in.read()) {
                lines.write(next);
                if (lines.size() > PIECE_BYTES + MAX_STATEMENT_CHARS) {
                    throw new SqlException(
                            ErrorCode.LIMIT_EXCEEDED,
                            name + " has a line of over " + MAX_STATEMENT_CHARS
                                    + " bytes. Break it between statements.");
                }
            }
            String text = Utf8Text.decode(name, line.get(), lines.toByteArray(), ErrorCode.BAD_REQUEST);
            line.addAndGet(Utf8Text.lastLine(text) - 1);
            return text;
        });
    }

    /** The statements of the next piece, of which there may be none; empty at the end. */
    Optional<List<Query>> next() throws IOException {
        if (ended) {
            if (uncommittedLine.isPresent()) {
                throw new SqlException(
                        ErrorCode.SQL_ERROR,
                        placePrefix + uncommittedLine.getAsInt()
                                + ": this BEGIN has no COMMIT. The text may be cut short.");
            }
            return Optional.empty();
        }
        if (splitter.waitingChars() > MAX_STATEMENT_CHARS) {
            throw new SqlException(
                    ErrorCode.LIMIT_EXCEEDED,
                    placePrefix + splitter.waitingLine() + ": the next statement has over " + MAX_STATEMENT_CHARS
                            + " characters. Is a quote left open?");
        }
        String piece = pieces.next();
        ended = piece.isEmpty();
        List<Query> queries = new ArrayList<>();
        for (Splitter.Statement statement : splitter.add(piece, ended)) {
            if (BEGIN.matcher(statement.sql()).matches()) {
                uncommittedLine = OptionalInt.of(statement.line());
            } else if (COMMIT.matcher(statement.sql()).matches()) {
                uncommittedLine = OptionalInt.empty();
            } else {
                queries.add(Literals.queryOf(statement.sql(), placePrefix + statement.line()));
            }
        }
        return Optional.of(queries);
    }
}
