package dev.cellj.kv;

import dev.cellj.spi.command.Operator;
import dev.cellj.terminal.NodeOptions;
import java.io.IOException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The namespace that a command names, and the node that has it. Use it as a {@code @Mixin}. */
final class Target {
    @Parameters(
            index = "0",
            paramLabel = "NAMESPACE",
            description = "Its id, or its binding in the project's manifest.")
    String name = "";

    @Mixin
    NodeOptions node = new NodeOptions();

    void connect(Operator operator, Work work) throws IOException {
        String id = node.declared(operator, KvPlugin.MANIFEST_KEY, name, "id", "binding")
                .map(entry -> entry.required("id").text())
                .orElse(name);
        node.connect(operator, KvPlugin.NAME, KvService.class, service -> work.run(service, id));
    }

    @FunctionalInterface
    interface Work {
        void run(KvService service, String namespace) throws IOException;
    }
}
