package dev.cellj.cli.cell;

import dev.cellj.cli.operator.CellOperations.Address;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read a cell's name. */
final class Naming {
    @Option(names = "--id", description = "NAME is the cell's id.")
    boolean isId;

    @Option(
            names = "--worker",
            paramLabel = "WORKER",
            description = "Whose cell it is, if neither the running Worker nor the stored names tell.")
    @Nullable
    String worker;

    Address address(String className, String name) {
        return new Address(className, name, isId, Optional.ofNullable(worker));
    }
}
