package dev.cellj.api;

import java.util.Optional;

/** A cell's identity: 32 bytes. Ids with the same bytes are equal, whether or not they know the name. */
public interface CellId {
    /** The name that the id was made from. */
    Optional<String> name();

    /** The id as 64 lower-case hex digits. */
    @Override
    String toString();
}
