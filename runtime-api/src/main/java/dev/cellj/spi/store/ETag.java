package dev.cellj.spi.store;

/** A store's opaque name for one content of an object. */
public record ETag(String value) {}
