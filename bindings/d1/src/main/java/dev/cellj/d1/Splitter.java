package dev.cellj.d1;

import dev.cellj.spi.sql.SqlTokens;
import dev.cellj.spi.sql.SqlWords;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.MatchResult;

/** Cuts SQL into statements as its text arrives. */
final class Splitter {
    private static final Set<String> OPEN_QUOTES = Set.of("'", "\"", "`");

    private String rest = "";
    private int line = 1;

    /**
     * A statement without its semicolon.
     *
     * @param line where it starts, from 1
     */
    record Statement(String sql, int line) {}

    /** The position of the semicolon that ends the statement; empty if the words stop before it. */
    static OptionalInt endOfStatement(SqlWords words, int start) {
        boolean isTrigger = words.are(start, "CREATE", "TRIGGER")
                || (words.are(start, "CREATE")
                        && words.are(start + 2, "TRIGGER")
                        && words.words().get(start + 1).matches("(?i)temp(orary)?"));
        for (int i = start;
                i < words.words().size() && !OPEN_QUOTES.contains(words.words().get(i));
                i++) {
            if (words.words().get(i).equals(";") && (!isTrigger || words.are(i - 2, ";", "END"))) {
                return OptionalInt.of(i);
            }
        }
        return OptionalInt.empty();
    }

    /** The statements that this text completes. The last text needs no semicolon at its end. */
    List<Statement> add(String text, boolean isLast) {
        String sql = rest + text;
        List<MatchResult> tokens = SqlTokens.of(sql);
        SqlWords words = SqlWords.of(tokens);
        List<Statement> statements = new ArrayList<>();
        int counted = 0;
        int done = 0;
        for (int start = 0; start < tokens.size(); ) {
            OptionalInt semicolon = endOfStatement(words, start);
            if (semicolon.isEmpty() && !isLast) {
                break;
            }
            int end = semicolon.orElse(tokens.size());
            if (end > start) {
                int from = tokens.get(start).start();
                line += lineBreaks(sql, counted, from);
                counted = from;
                statements.add(
                        new Statement(sql.substring(from, tokens.get(end - 1).end()), line));
            }
            done = semicolon.isEmpty() ? sql.length() : tokens.get(end).end();
            start = end + 1;
        }
        line += lineBreaks(sql, counted, done);
        rest = sql.substring(done);
        return statements;
    }

    /** The length of the text that is no whole statement yet. */
    int waitingChars() {
        return rest.length();
    }

    /** Where that text starts. */
    int waitingLine() {
        return line;
    }

    private static int lineBreaks(String text, int from, int to) {
        int count = 0;
        for (int at = text.indexOf('\n', from, to); at >= 0; at = text.indexOf('\n', at + 1, to)) {
            count++;
        }
        return count;
    }
}
