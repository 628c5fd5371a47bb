package com.example.limiter;

import java.time.Duration;

/** The uses of one key within a period, which starts at the first of them. */
public interface Window {
    boolean admit(int limit, Duration period);
}
