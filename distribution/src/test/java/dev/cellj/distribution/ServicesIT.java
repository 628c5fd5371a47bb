package dev.cellj.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServicesIT {
    @TempDir
    Path folder;

    @Test
    void aWorkerCallsAnotherJarAndDoesNotStartWithoutIt() throws Exception {
        Path plugins = Workers.jarFolder(Workers.SHOP, folder);
        Launch serve = Launch.serve(plugins, folder.resolve("data"));
        serve.run().assertError("STOCK", "'stock', which is not there");

        Files.move(Workers.jarFolder(Workers.STOCK, folder).resolve("worker.jar"), plugins.resolve("stock.jar"));
        try (RunningNode node = serve.start()) {
            assertThat(node.text("/order")).isEqualTo("Receipt[customer=shop, item=tea]");
            assertThat(node.text("/")).isEqualTo("stock for itself");
        }
    }

    @Test
    void underDevAWorkerBindsToItself() throws Exception {
        try (RunningNode node = Launch.dev(Workers.STOCK, folder).start()) {
            assertThat(node.text("/")).isEqualTo("stock for itself");
        }
    }
}
