package dev.cellj.api.loader;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import java.util.List;
import java.util.stream.Collectors;

/** A source does not compile. The message shows every diagnostic, and can be given to the code's author as it is. */
public final class CompileException extends CellJException {
    private final List<Diagnostic> diagnostics;

    public CompileException(List<Diagnostic> diagnostics) {
        super(
                ErrorCode.COMPILE_FAILED,
                diagnostics.stream().map(Diagnostic::toString).collect(Collectors.joining("\n")));
        this.diagnostics = List.copyOf(diagnostics);
    }

    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }

    /** One error. Lines and columns count from 1, and a tab is one column. */
    public record Diagnostic(int line, int column, String message, String sourceLine) {
        @Override
        public String toString() {
            return "Line %d, column %d: %s\n%s".formatted(line, column, message, sourceLine);
        }
    }
}
