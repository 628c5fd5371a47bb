package dev.cellj.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.fixtures.SharedData;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LtxRestoreIT {
    @TempDir
    Path outputFolder;

    @ParameterizedTest
    @CsvSource({
        "litestream, ee705e74c9788b64f5dc63b9c3dc028ae05aae34f240bad1362d9436c65150e0",
        "checksummed, 1c8833136ace0cf95b6fcd76875a954401ee396f36baf1c7d6253c5e8881f57b",
        "levels, 6da28ff19518f4cb21b5adac5bcadc46bc22aac152d5b0a2d1c28bf2ef04e333"
    })
    void otherToolsFilesRestoreToTheirKnownHashes(String sample, String sha256) throws Exception {
        assertThat(restored(SharedData.path("ltx/" + sample))).hasDigest("SHA-256", sha256);
    }

    @Test
    void aStoppedNodesCellRestoresUntilAFileIsCut(@TempDir Path data) throws Exception {
        try (RunningNode node = Launch.dev(Workers.COUNTER, data).start()) {
            node.texts(5, 1, _ -> "/");
            node.stop();
        }
        Path cell = data.resolve("cells")
                .resolve(Workers.files(data.resolve("cells"), ".ltx").stream()
                        .map(file -> data.resolve("cells").relativize(file).getName(0))
                        .findFirst()
                        .orElseThrow());

        Path database = restored(cell);
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + database);
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT n FROM counter")) {
            assertThat(row.getLong("n")).isEqualTo(5);
        }
        Files.delete(database);

        for (Path file : Workers.files(cell, ".ltx")) {
            byte[] whole = Files.readAllBytes(file);
            Files.write(file, Arrays.copyOf(whole, whole.length - 9));
        }
        restore(cell, database).assertError(".ltx");
        assertThat(outputFolder).isEmptyDirectory();
    }

    @Test
    void anExistingFileIsNotOverwritten() throws Exception {
        Path precious = Files.writeString(outputFolder.resolve("precious.db"), "keep");

        restore(SharedData.path("ltx/levels"), precious).assertError("precious.db");

        assertThat(precious).hasContent("keep");
    }

    private Path restored(Path folder) throws Exception {
        Path database = outputFolder.resolve("restored.db");
        Child.Exit exit = restore(folder, database);
        assertThat(exit.err()).isEmpty();
        assertThat(exit.code()).isZero();
        return database;
    }

    private static Child.Exit restore(Path folder, Path output) throws Exception {
        return Launch.cellj("ltx", "restore", folder, "-o", output).run();
    }
}
