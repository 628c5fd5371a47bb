package dev.cellj.core;

import dev.cellj.api.Fetcher;
import dev.cellj.spi.sql.OpenCellSql;
import dev.cellj.spi.storage.Durability;

/**
 * The implementations that a runtime stands on. Whoever opened them closes them, after the runtime.
 *
 * @param internet sends Workers' outbound requests
 */
public record Ports(OpenCellSql sql, Durability durability, Fetcher internet) {}
