package dev.cellj.workflows;

/** Takes a thread out of a workflow's code. It is no {@link Exception}, so that the code's own handlers let it pass. */
final class Unwinding extends Error {
    Unwinding() {
        super(
                "The workflow is waiting, or has been stopped. Let this pass.",
                null,
                /* enableSuppression= */ false,
                /* writableStackTrace= */ false);
    }
}
