package dev.cellj.cli;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.loader.bundle.Packer;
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
        refuseSecrets(build);
        Path bundle = output != null ? output : folder.resolve("target", name + ".zip");
        Packer.pack(build.files(), build.libraries(), bundle);
        System.out.println("Packed " + name + " into " + bundle);
    }

    /** A folder of secrets inside the project would be packed as resources. */
    private static void refuseSecrets(Build build) {
        for (String path : build.files().keySet()) {
            if (build.manifest().secrets().contains(path.substring(path.lastIndexOf('/') + 1))) {
                throw new CellJException(
                        ErrorCode.BAD_DEPLOYMENT,
                        path + " has the name of a declared secret, so it is not packed. Move it out of the project.");
            }
        }
    }
}
