package dev.cellj.rest;

import jakarta.ws.rs.ext.WriterInterceptor;
import jakarta.ws.rs.ext.WriterInterceptorContext;
import java.io.IOException;

/** Breaks a body whose writer fails midway. Jersey would end it as if it were whole. */
final class BrokenBodies implements WriterInterceptor {
    /** The property of a request that holds its {@link Answer}. */
    static final String ANSWER = Answer.class.getName();

    /** The priority that puts it around every other interceptor. */
    static final int OUTERMOST = 1;

    @Override
    public void aroundWriteTo(WriterInterceptorContext context) throws IOException {
        try {
            context.proceed();
        } catch (IOException | RuntimeException | Error e) {
            if (context.getProperty(ANSWER) instanceof Answer answer && answer.hasBegun()) {
                answer.failure(e);
            }
            throw e;
        }
    }
}
