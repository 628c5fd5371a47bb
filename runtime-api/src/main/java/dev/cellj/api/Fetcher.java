package dev.cellj.api;

/** Something that answers HTTP requests. The stub of any cell, service or loaded Worker can be typed as this. */
public interface Fetcher {
    /**
     * Answers the request.
     *
     * @param <X> never named: it lets an implementation declare any exception, while callers need catch none
     */
    <X extends Exception> Response fetch(Request request) throws X;
}
