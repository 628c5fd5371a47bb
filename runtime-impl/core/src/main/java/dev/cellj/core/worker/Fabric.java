package dev.cellj.core.worker;

import dev.cellj.api.Fetcher;
import dev.cellj.core.cell.CellDirectory;
import dev.cellj.core.cell.Platform;
import dev.cellj.spi.Host;
import dev.cellj.spi.binding.Remote;
import dev.cellj.spi.command.OperatorService;

/** What all of a node's Workers share. */
public record Fabric(
        Platform platform,
        CellDirectory directory,
        Invocations invocations,
        Deployments deployments,
        Offers offers,
        PluginProgram plugins) {
    public static Fabric of(Platform platform, Host host) {
        CellDirectory directory = new CellDirectory(platform);
        Offers offers = new Offers();
        return new Fabric(
                platform,
                directory,
                new Invocations(platform.time(), platform.limits()),
                new Deployments(),
                offers,
                new PluginProgram(directory, platform, host, offers));
    }

    /** The service, for calls that carry no types. */
    public Remote remoteOf(OperatorService service) {
        return new BindingCaller(this, plugins, Fetcher.class, null).remote(service::open);
    }
}
