package dev.cellj.r2;

import static dev.cellj.harness.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.api.ErrorCode;
import dev.cellj.harness.PluginNode;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class R2OnFolderTest extends R2Rules {
    @Override
    PluginNode startNode(Path folder) throws IOException {
        return PluginNode.start(new R2Plugin(), folder);
    }

    @Test
    void aStoreThatFailsLeavesTheOldObject() {
        bucket.put("k", "old");
        node.disk().failSyncs(path -> path.startsWith(".store"));

        assertFails(ErrorCode.UNAVAILABLE, () -> bucket.put("k", LARGE), "The store did not take");
        assertThat(bucket.get("k").orElseThrow().body().text()).isEqualTo("old");
    }
}
