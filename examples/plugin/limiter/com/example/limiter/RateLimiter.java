package com.example.limiter;

/** What a Worker can call. It declares an interface of its own with the same method. */
public interface RateLimiter {
    /** Counts one use of the key, unless that would pass the limit. */
    boolean allow(String key);
}
