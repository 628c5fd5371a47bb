package dev.cellj.d1;

import dev.cellj.spi.command.Operator;
import dev.cellj.terminal.NodeOptions;
import dev.cellj.terminal.Terminal;
import java.io.IOException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The database that a command names, and the node that has it. Use it as a {@code @Mixin}. */
final class Target {
    @Parameters(
            index = "0",
            paramLabel = "DATABASE",
            description = "Its id, or its name or binding in the project's manifest.")
    String name = "";

    @Mixin
    NodeOptions node = new NodeOptions();

    Declared database(Operator operator) {
        return node.declared(operator, D1Plugin.MANIFEST_KEY, name, "database_id", "database_name", "binding")
                .map(Declared::of)
                .orElseGet(() -> Declared.byDefault(name));
    }

    void connect(Operator operator, Operator.Work<D1Service> work) throws IOException {
        node.connect(operator, D1Plugin.NAME, D1Service.class, work);
    }

    /** A mistyped name would otherwise pass for an empty database. */
    static void sayIfNew(D1Service service, Declared database) {
        if (!service.exists(database.id())) {
            Terminal.say("The database '" + database.id() + "' is new.");
        }
    }
}
