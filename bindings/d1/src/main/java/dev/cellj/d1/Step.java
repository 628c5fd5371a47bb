package dev.cellj.d1;

import dev.cellj.api.ErrorCode;
import java.time.Duration;
import java.util.List;

/** What a caller says in a {@link Conversation}. Each but {@link Begin} gets one {@link Answer}. */
sealed interface Step {
    /** Opens a transaction, inside any that is open. The outermost has that long. */
    record Begin(Duration limit) implements Step {}

    record Run(List<Database.Query> queries) implements Step {}

    /** Ends the innermost transaction. */
    record End(boolean commit) implements Step {}

    /** Never sent: the conversation is over, and everything is undone. */
    record Abort(ErrorCode code, String reason) implements Step {}

    sealed interface Answer {
        record Done(List<Database.Outcome> outcomes) implements Answer {}

        /** The step failed, and the conversation goes on. */
        record Failed(ErrorCode code, String message) implements Answer {}

        record Aborted(ErrorCode code, String message) implements Answer {}
    }
}
