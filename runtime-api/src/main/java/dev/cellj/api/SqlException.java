package dev.cellj.api;

/** A statement failed. Only that statement is undone, and the cell goes on. */
public final class SqlException extends CellJException {
    public SqlException(ErrorCode code, String message) {
        super(code, message);
    }
}
