package dev.cellj.cron;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Settles a name that a command may leave out when there is only one. */
final class Choice {
    private Choice() {}

    /**
     * The name that was given, if it is one of the options.
     *
     * @param what the options, in the plural, at the start of a sentence
     * @param argument how the command names one
     */
    static String among(List<String> options, Optional<String> given, String what, String argument) {
        if (given.isPresent() ? options.contains(given.get()) : options.size() == 1) {
            return given.orElseGet(options::getFirst);
        }
        String listed = options.stream().map(option -> "'" + option + "'").collect(Collectors.joining(", "));
        String remedy = given.map(name -> "'" + name + "' is not among them.").orElse("Name one as " + argument + ".");
        throw new CellJException(ErrorCode.BAD_REQUEST, what + ": " + listed + ". " + remedy);
    }
}
