package dev.cellj.r2;

import dev.cellj.fixtures.ManualTime;
import dev.cellj.harness.PluginNode;
import dev.cellj.s3.S3Plugin;
import dev.cellj.s3server.S3Server;
import dev.cellj.spi.Host;
import dev.cellj.spi.store.ObjectStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;

class R2OnS3Test extends R2Rules {
    private static S3Server server;

    private ObjectStore store;

    @BeforeAll
    static void startServer() throws IOException {
        server = S3Server.start();
    }

    @AfterAll
    static void stopServer() throws IOException {
        server.close();
    }

    @Override
    PluginNode startNode(Path folder) throws IOException {
        Map<String, String> variables = server.environment(folder.getFileName().toString());
        Host host = new Host(
                folder, name -> Optional.ofNullable(variables.get("CELLJ_" + name)), new ManualTime(), new Random(1));
        store = (ObjectStore) new S3Plugin().extensions().getFirst().factory().apply(host);
        return PluginNode.start(new R2Plugin(), folder, store);
    }

    @AfterEach
    void closeStore() {
        store.close();
    }
}
