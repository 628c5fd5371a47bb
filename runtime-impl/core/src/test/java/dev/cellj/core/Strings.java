package dev.cellj.core;

/** What a {@link Puppet} is moved by. */
interface Strings {
    void pull(String script);
}
