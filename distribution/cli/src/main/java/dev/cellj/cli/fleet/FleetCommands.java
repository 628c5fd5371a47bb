package dev.cellj.cli.fleet;

import dev.cellj.cli.operator.Bucket;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The commands that work on a fleet's bucket. */
public final class FleetCommands {
    private FleetCommands() {}

    public static void addTo(CommandLine main, Bucket.Opener buckets) {
        main.addSubcommand(new DeployCommand(buckets))
                .addSubcommand(new DeploymentsCommand(buckets))
                .addSubcommand(new RollbackCommand(buckets))
                .addSubcommand(new UndeployCommand(buckets))
                .addSubcommand(new CommandLine(new Secret())
                        .addSubcommand(new SecretPutCommand(buckets))
                        .addSubcommand(new SecretListCommand(buckets))
                        .addSubcommand(new SecretDeleteCommand(buckets)))
                .addSubcommand(new CommandLine(new Fleet())
                        .addSubcommand(new StatusCommand(buckets))
                        .addSubcommand(new LocalCommand(buckets)))
                .addSubcommand(new DiagnoseCommand(buckets));
    }

    @Command(name = "secret", description = "Keeps Workers' secrets in a bucket, encrypted.")
    static final class Secret {}

    @Command(name = "fleet", description = "Shows a fleet's nodes, or runs some on this machine.")
    static final class Fleet {}
}
