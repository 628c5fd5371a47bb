package dev.cellj.d1;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.Env;
import dev.cellj.api.d1.D1Database;
import dev.cellj.harness.PluginNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A node with two databases. */
abstract class D1Fixture {
    private static final String MANIFEST = """
            "d1_databases": [{"binding": "DB", "database_name": "shop", "database_id": "db"}, {"binding": "OTHER", "database_name": "other"}]""";

    PluginNode node;
    Env env;
    D1Database db;
    D1Database other;
    D1Service service;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        node = PluginNode.start(new D1Plugin(), folder);
        deploy();
    }

    @AfterEach
    void stop() {
        node.close();
    }

    void deploy() throws IOException {
        env = node.deploy(MANIFEST, Map.of("TELLER", TransactionTest.TellerCell.class));
        db = env.get("DB", D1Database.class);
        other = env.get("OTHER", D1Database.class);
        service = node.service("d1", D1Service.class);
    }

    /** The first column, as text with commas. */
    String values(String query) {
        return db.prepare(query).raw().stream()
                .map(row -> String.valueOf(row.getFirst()))
                .collect(Collectors.joining(","));
    }

    static D1Service.File file(String name, String text) {
        return new D1Service.File(name, text.getBytes(UTF_8));
    }
}
