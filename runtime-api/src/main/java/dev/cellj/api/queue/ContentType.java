package dev.cellj.api.queue;

/** How a message's body is stored. */
public enum ContentType {
    /** The default, except for a {@code byte[]}. */
    JSON,
    /** A {@code String}, in UTF-8. */
    TEXT,
    /** A {@code byte[]}. */
    BYTES,
    /** Any value that a stub takes, copied as exactly as a stub does. */
    VALUE,
    /** No body, such as a Kafka tombstone has. To send one, pass an empty {@code Optional}. */
    NONE
}
