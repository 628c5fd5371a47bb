package dev.cellj.cli;

import dev.cellj.loader.source.Build;
import dev.cellj.loader.source.Project;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "pack", description = "Compiles a project into a bundle for 'cellj serve', with its libraries.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class PackCommand implements Runnable {
    @Parameters(paramLabel = "FOLDER", description = "A folder of sources, or a Maven project.")
    Path folder;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "A .zip or .tar.gz to write or replace. Default: target/NAME.zip in the project.")
    @Nullable
    Path output;

    @Override
    public void run() {
        Build build = Project.inFolder(folder, output == null ? Set.of() : Set.of(output))
                .build();
        String name = build.manifest().name();

        Path bundle = output != null ? output : folder.resolve("target", name + ".zip");
        build.packInto(bundle);
        System.out.println("Packed " + name + " into " + bundle);
    }
}
