package dev.cellj.ltx.restore;

import dev.cellj.ltx.chain.LtxFile;
import java.util.List;

/**
 * What a restore used and made.
 *
 * @param plan the files applied, in order; their keys are paths
 * @param txid the last transaction that the database holds
 * @param sizeBytes the length of the SQLite file
 * @param checksum the database checksum of its pages
 */
public record RestoreSummary(List<LtxFile> plan, long txid, long sizeBytes, long checksum) {}
