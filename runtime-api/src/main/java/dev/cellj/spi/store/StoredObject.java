package dev.cellj.spi.store;

/** A small object as it was read. */
@SuppressWarnings("ArrayRecordComponent") // Handed over to its reader, and never compared.
public record StoredObject(byte[] content, ETag etag) {}
