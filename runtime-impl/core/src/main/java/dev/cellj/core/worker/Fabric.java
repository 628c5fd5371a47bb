package dev.cellj.core.worker;

import dev.cellj.core.cell.CellDirectory;
import dev.cellj.core.cell.Platform;

/** What all of a node's Workers share. */
public record Fabric(
        Platform platform,
        CellDirectory directory,
        Invocations invocations,
        Deployments deployments,
        PluginProgram plugins) {
    public Fabric(Platform platform) {
        this(
                platform,
                new CellDirectory(platform),
                new Invocations(platform.time(), platform.limits()),
                new Deployments(),
                new PluginProgram(platform.values()));
    }
}
