package dev.cellj.sandbox.metering;

import java.util.regex.Pattern;

/**
 * Bounds, from its text, how many paths a valid regular expression can try without reading a character.
 *
 * <p>Such paths come from parts that match nothing in several ways, from repeats of a part that matches nothing, and
 * from the lengths that a look-behind tries. The bound is the product of them all, and is 1 for most patterns.
 */
final class BlindSteps {
    /** Stands for the text's length, which is how far an open repeat in a look-behind can reach. */
    private static final double OPEN_REACH = 1 << 10;

    private final String regex;
    private int at;
    private boolean comments;
    private int lookBehinds;
    private double paths = 1;

    private BlindSteps(Pattern pattern) {
        regex = pattern.pattern();
        comments = (pattern.flags() & Pattern.COMMENTS) != 0;
    }

    static long of(Pattern pattern) {
        var bound = new BlindSteps(pattern);
        if ((pattern.flags() & Pattern.LITERAL) == 0) {
            bound.alternatives();
        }
        return (long) bound.paths;
    }

    /** Like each method that reads a part, returns whether the part can match nothing. */
    private boolean alternatives() {
        int empty = 0;
        do {
            boolean allEmpty = true;
            while (more() && !sees("|)")) {
                allEmpty &= repeats(atom());
            }
            empty += allEmpty ? 1 : 0;
        } while (take("|"));
        paths *= Math.max(1, empty);
        return empty > 0;
    }

    private boolean repeats(boolean partIsEmpty) {
        boolean empty = partIsEmpty;
        while (more() && sees("?*+{")) {
            char kind = regex.charAt(at++);
            double least = kind == '+' ? 1 : 0;
            double most = kind == '?' ? 1 : OPEN_REACH;
            if (kind == '{') {
                least = number();
                most = !take(",") ? least : sees("}") ? OPEN_REACH : number();
                take("}");
            }
            paths *= (empty ? least + 2 : 1) * (lookBehinds > 0 ? Math.max(1, most - least + 1) : 1);
            empty |= least == 0;
            take("?+");
        }
        return empty;
    }

    private boolean atom() {
        return switch (regex.charAt(at++)) {
            case '(' -> group();
            case '[' -> characterClass();
            case '\\' -> escape();
            case '^', '$' -> true;
            default -> false;
        };
    }

    private boolean group() {
        boolean outerComments = comments;
        boolean ahead = false;
        boolean behind = false;
        if (take("?")) {
            if (take("<")) {
                behind = take("=!");
                if (!behind) {
                    skipPast(">");
                }
            } else if (take("=!")) {
                ahead = true;
            } else if (!take(">")) {
                flags();
                if (take(")")) {
                    return true;
                }
                take(":");
            }
        }
        lookBehinds += behind ? 1 : 0;
        boolean empty = alternatives();
        lookBehinds -= behind ? 1 : 0;
        take(")");
        comments = outerComments;
        return empty || ahead || behind;
    }

    private void flags() {
        for (boolean on = true; more() && !sees(":)"); at++) {
            on &= !sees("-");
            comments = sees("x") ? on : comments;
        }
    }

    private boolean characterClass() {
        take("^");
        take("]");
        while (more() && !take("]")) {
            switch (regex.charAt(at++)) {
                case '[' -> characterClass();
                case '\\' -> escape();
                default -> {}
            }
        }
        return false;
    }

    private boolean escape() {
        char kind = regex.charAt(at++);
        if (kind == 'Q') {
            boolean empty = regex.startsWith("\\E", at);
            skipPast("\\E");
            return empty;
        } else if (kind == 'k') {
            skipPast(">");
        } else if (kind == 'c') {
            at++;
        } else if (("pPxN".indexOf(kind) >= 0 && sees("{")) || (kind == 'b' && regex.startsWith("{g", at))) {
            skipPast("}");
        }
        return "bBAGZzk123456789".indexOf(kind) >= 0;
    }

    private double number() {
        double value = 0;
        while (more() && sees("0123456789")) {
            value = value * 10 + (regex.charAt(at++) - '0');
        }
        return value;
    }

    private boolean more() {
        while (comments && sees(" \t\n\013\f\r#")) {
            skipPast(sees("#") ? "\n" : regex.substring(at, at + 1));
        }
        return at < regex.length();
    }

    private boolean sees(String anyOf) {
        return at < regex.length() && anyOf.indexOf(regex.charAt(at)) >= 0;
    }

    private boolean take(String anyOf) {
        boolean found = more() && sees(anyOf);
        at += found ? 1 : 0;
        return found;
    }

    private void skipPast(String end) {
        int found = regex.indexOf(end, at);
        at = found < 0 ? regex.length() : found + end.length();
    }
}
