package dev.cellj.spi.store;

/** One entry of a listing. */
public record ObjectInfo(String key, long sizeBytes) {}
