package dev.cellj.api.d1;

import java.time.Duration;

/**
 * What a script did.
 *
 * @param count its statements
 * @param duration their time in SQLite
 */
public record D1ExecResult(long count, Duration duration) {}
