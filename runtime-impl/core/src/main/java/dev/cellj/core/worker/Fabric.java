package dev.cellj.core.worker;

import dev.cellj.core.cell.CellDirectory;
import dev.cellj.core.cell.Platform;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What all of a node's Workers share.
 *
 * @param deployments the serving version of each Worker, by name
 */
public record Fabric(
        Platform platform, CellDirectory directory, Invocations invocations, Map<String, Deployment> deployments) {
    public Fabric(Platform platform) {
        this(
                platform,
                new CellDirectory(platform),
                new Invocations(platform.time(), platform.limits()),
                new ConcurrentHashMap<>());
    }
}
