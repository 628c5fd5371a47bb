package dev.cellj.api.kv;

import java.util.List;
import java.util.Optional;

/**
 * One page of a listing.
 *
 * @param cursor where the next page starts; empty on the last
 */
public record KvPage(List<KvKey> keys, Optional<String> cursor) {}
