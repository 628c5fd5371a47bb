package dev.cellj.rest;

import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;

/** Carries an exception that the application does not map out of Jersey, to be answered as any Worker's is. */
record Unmapped(Throwable cause) implements Response.StatusType {
    @Override
    public int getStatusCode() {
        return Response.Status.INTERNAL_SERVER_ERROR.getStatusCode();
    }

    @Override
    public Response.Status.Family getFamily() {
        return Response.Status.Family.SERVER_ERROR;
    }

    @Override
    public String getReasonPhrase() {
        return Response.Status.INTERNAL_SERVER_ERROR.getReasonPhrase();
    }

    static final class Mapper implements ExceptionMapper<Throwable> {
        @Override
        public Response toResponse(Throwable thrown) {
            return thrown instanceof WebApplicationException answered
                    ? answered.getResponse()
                    : Response.status(new Unmapped(thrown)).build();
        }
    }
}
