package dev.cellj.workflows;

import static java.lang.System.Logger.Level.WARNING;

import dev.cellj.api.CellContext;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.SqlException;
import dev.cellj.workflows.Execution.Next;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** How the Worker's threads reach their {@link Execution}. Once that is over, every method throws {@link Unwinding}. */
record Link(CellContext ctx, Execution execution) {
    private static final System.Logger LOG = System.getLogger(Link.class.getName());

    /** Runs it as a turn, and returns once what it wrote is durable. */
    <T> T ask(Function<Execution, T> question) {
        // An interrupt that the workflow's code has left behind is not meant for this.
        boolean interrupted = Thread.interrupted();
        try {
            Optional<T> answer = execution.isOver() ? Optional.empty() : ctx.inTurn(() -> answerTo(question));
            return answer.orElseThrow(Unwinding::new);
        } catch (RuntimeException e) {
            if (execution.over().complete(true)
                    && !(e instanceof CellJException lost && lost.code() == ErrorCode.CELL_RESET)) {
                LOG.log(
                        WARNING,
                        "A workflow's progress could not be stored. It resumes from its last step: " + e.getMessage());
            }
            throw new Unwinding();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    void tell(Consumer<Execution> news) {
        var _ = ask(current -> {
            news.accept(current);
            return true;
        });
    }

    /** Asks, and does as it is told, until there is a result or a failure. */
    Next untilSettled(Function<Execution, Next> question, Supplier<Next> attempt) {
        Next next = ask(question);
        while (true) {
            switch (next) {
                case Next.Return _, Next.Throw _ -> {
                    return next;
                }
                case Next.Unwind _ -> throw new Unwinding();
                case Next.Attempt _ -> next = attempt.get();
                case Next.Await(CompletableFuture<Boolean> woken) -> {
                    await(woken);
                    next = ask(question);
                }
            }
        }
    }

    /** Returns once the future, which never fails, is complete, or the execution is over. */
    void await(CompletableFuture<?> future) {
        CompletableFuture.anyOf(future, execution.over()).join();
    }

    private <T> Optional<T> answerTo(Function<Execution, T> question) {
        try {
            return execution.isOver() ? Optional.empty() : Optional.of(question.apply(execution));
        } catch (SqlException e) {
            execution.couldNotStore(e);
            return Optional.empty();
        }
    }
}
