package dev.cellj.spi.storage;

import dev.cellj.spi.CellKey;
import java.util.Optional;

/** One entry of a listing of cells. */
public record StoredCell(CellKey key, Optional<String> name) {}
