package dev.cellj.spi.sql;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;

/** Recognises a few statements among {@linkplain SqlTokens tokens}. Positions past the end match nothing. */
public record SqlWords(List<String> words) {
    public static SqlWords of(List<MatchResult> tokens) {
        return new SqlWords(tokens.stream().map(MatchResult::group).toList());
    }

    /** Whether these words start at the position, in any letter case. */
    public boolean are(int at, String... expected) {
        for (int i = 0; i < expected.length; i++) {
            if (at + i >= words.size() || !words.get(at + i).equalsIgnoreCase(expected[i])) {
                return false;
            }
        }
        return true;
    }

    /** The table, if a {@code DROP TABLE} starts at the position. */
    public Optional<String> droppedTable(int at) {
        return are(at, "DROP", "TABLE")
                ? Optional.of(name(afterSchema(at + (are(at + 2, "IF", "EXISTS") ? 4 : 2))))
                : Optional.empty();
    }

    /** On or off, if a pragma that switches foreign keys starts at the position. */
    public Optional<Boolean> foreignKeysSwitch(int at) {
        return switchOf("foreign_keys", at);
    }

    /** On or off, if a pragma that sets that flag starts at the position. */
    public Optional<Boolean> switchOf(String flag, int at) {
        int pragma = afterSchema(at + 1);
        return are(at, "PRAGMA")
                        && name(pragma).equalsIgnoreCase(flag)
                        && (are(pragma + 1, "=") || are(pragma + 1, "("))
                ? Optional.of(name(pragma + 2).matches("(?i)on|true|yes|1"))
                : Optional.empty();
    }

    private int afterSchema(int at) {
        return are(at + 1, ".") ? at + 2 : at;
    }

    /** The word without its quotes. */
    private String name(int at) {
        String word = at < words.size() ? words.get(at) : "";
        if (word.length() < 2 || "'\"`[".indexOf(word.charAt(0)) < 0) {
            return word;
        }
        String quote = word.substring(word.length() - 1);
        return word.substring(1, word.length() - 1).replace(quote + quote, quote);
    }
}
