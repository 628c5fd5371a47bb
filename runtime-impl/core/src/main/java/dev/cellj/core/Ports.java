package dev.cellj.core;

import dev.cellj.spi.MemoryGauge;
import dev.cellj.spi.socket.Network;
import dev.cellj.spi.sql.OpenCellSql;
import dev.cellj.spi.storage.Durability;

/**
 * The implementations that a runtime stands on. Whoever opened them closes them, after the runtime.
 */
public record Ports(OpenCellSql sql, Durability durability, Network network, MemoryGauge memory) {}
