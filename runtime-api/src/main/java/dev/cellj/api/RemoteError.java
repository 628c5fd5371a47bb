package dev.cellj.api;

/**
 * What a stub throws when the callee threw something that the caller's interface does not declare. The message is the
 * callee's, and the callee's stack trace leads this one's.
 */
public final class RemoteError extends CellJException {
    private final String typeName;

    public RemoteError(String typeName, String message) {
        super(ErrorCode.REMOTE_ERROR, message);
        this.typeName = typeName;
    }

    /** The class that was thrown, such as {@code java.lang.IllegalStateException}. */
    public String typeName() {
        return typeName;
    }

    @Override
    public String getLocalizedMessage() {
        return typeName + ": " + getMessage();
    }
}
