package dev.cellj.loader.source;

import static dev.cellj.api.ErrorCode.BAD_DEPLOYMENT;
import static dev.cellj.api.ErrorCode.BAD_MANIFEST;
import static dev.cellj.api.ErrorCode.COMPILE_FAILED;
import static dev.cellj.loader.Failures.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.loader.TestJar;
import dev.cellj.loader.WorkerBundle;
import java.io.IOException;
import java.io.InputStream;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class NamedFoldersTest {
    private static final String MANIFEST = "wrangler.jsonc";
    private static final String RESOURCES = "src/main/resources/";

    @TempDir
    Path folder;

    @TempDir
    Path elsewhere;

    enum Kind {
        PLAIN,
        MAVEN,
        CLASS_PATH
    }

    @ParameterizedTest
    @EnumSource
    void theFolderIsBuiltInWithNoMainAndNoSources(Kind kind) throws IOException {
        Project project = project(kind, "./public/");
        write("public/a.html", "public/Example.java", "public/.well-known/id", "public/.assetsignore");
        write("public/.env", "public/.git/config", "public/a.html~");
        write(RESOURCES + "public/a.html", RESOURCES + "public/b.html");

        Map<String, byte[]> files = project.build().files();
        assertThat(files)
                .containsOnlyKeys(
                        MANIFEST,
                        "public/a.html",
                        "public/b.html",
                        "public/Example.java",
                        "public/.well-known/id",
                        "public/.assetsignore");
        assertThat(files.get("public/a.html")).asString(UTF_8).isEqualTo("public/a.html");
    }

    @ParameterizedTest
    @CsvSource({"PLAIN, public", "PLAIN, build", "PLAIN, target/site", "MAVEN, target/site", "CLASS_PATH, build/web"})
    void itIsBuiltInAndWatchedWhereverItLies(Kind kind, String directory) throws IOException {
        Project project = project(kind, directory);
        String page = directory + "/a.html";

        assertChanges(project, () -> write(page));
        assertThat(project.build().files()).containsOnlyKeys(MANIFEST, page);
        assertChanges(project, () -> Files.writeString(folder.resolve(page), "new"));
        assertChanges(project, () -> Files.delete(folder.resolve(page)));

        Stamp before = project.stamp();
        write(directory + "/a.html.swp", directory + "/.DS_Store");
        assertThat(project.stamp()).isEqualTo(before);
    }

    @ParameterizedTest
    @EnumSource(names = {"MAVEN", "CLASS_PATH"})
    void aManifestAmongTheResourcesNamesItToo(Kind kind) throws IOException {
        Project project = project(kind, "public");
        write(RESOURCES + "other.txt");
        Files.move(folder.resolve(MANIFEST), folder.resolve(RESOURCES + MANIFEST));

        assertChanges(project, () -> write("public/a.html"));
        assertThat(project.build().files()).containsKey("public/a.html");
    }

    @ParameterizedTest
    @EnumSource
    void linksAreRefusedAndRemovingOneIsAChange(Kind kind) throws IOException {
        Project project = project(kind, "web/public");
        Path secret = TestJar.write(elsewhere.resolve("home/public/secret"), "secret");
        write("web/public/a.html", RESOURCES + "web/public/b.html");

        for (String name : List.of("web/public/link", RESOURCES + "web/public/link")) {
            for (Path target : List.of(secret, secret.getParent(), Path.of("nowhere"), Path.of("."))) {
                Path link = Files.createSymbolicLink(folder.resolve(name), target);
                assertFails(BAD_DEPLOYMENT, project::build).startsWith(link + " is a link");
                assertChanges(project, () -> Files.delete(link));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void theFolderItselfAndTheWayToItMayBeNoLink(Kind kind) throws IOException {
        Project project = project(kind, "web/public");
        TestJar.write(elsewhere.resolve("home/public/public/secret"), "secret");

        for (String name : List.of("web", "web/public", RESOURCES + "web/public")) {
            Path link = folder.resolve(name);
            Files.createDirectories(link.getParent());
            Files.createSymbolicLink(link, elsewhere.resolve("home/public"));
            assertFails(BAD_DEPLOYMENT, project::build).startsWith(link + " is a link");
            assertChanges(project, () -> Files.delete(link));
        }
    }

    @Test
    void theProjectItselfMayLieBehindALink() throws IOException {
        var _ = project(Kind.PLAIN, "public");
        write("public/a.html");
        Path link = Files.createSymbolicLink(elsewhere.resolve("project"), folder);

        assertThat(Project.inFolder(link, Set.of()).build().files()).containsKey("public/a.html");
    }

    @Test
    void aSpecialFileIsRefused() throws IOException {
        Project project = project(Kind.PLAIN, "p");
        write("p/a.html");
        try (ServerSocketChannel socket = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            socket.bind(UnixDomainSocketAddress.of(folder.resolve("p/s")));

            assertFails(BAD_DEPLOYMENT, project::build).contains("p/s is a link or a special file");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"data", "data/cells", "old-data"})
    void aDataFolderIsRefused(String directory) throws IOException {
        write("data/cells/a", "old-data/node.lock");

        assertFails(BAD_DEPLOYMENT, project(Kind.PLAIN, directory)::build).contains("a node's data");
    }

    @ParameterizedTest
    @ValueSource(strings = {".", "../public", "/public", "C:/public", ".output/public", "lib", "lib/web"})
    void aFolderThatABundleCannotHoldIsRefused(String directory) {
        assertFails(BAD_MANIFEST, () -> project(Kind.PLAIN, directory).build())
                .contains(MANIFEST + ":1: 'assets.directory'");
    }

    @ParameterizedTest
    @EnumSource(names = {"PLAIN", "MAVEN"})
    void aMainStillNeedsSources(Kind kind) throws IOException {
        Project project = project(kind, "public");
        Files.writeString(folder.resolve(MANIFEST), """
                {"name": "site", "main": "App", "assets": {"directory": "public"}}""");
        assertFails(COMPILE_FAILED, project::build).contains("no .java file");

        TestJar.write(folder.resolve("src/main/java/App.java"), "class App {}");
        write("public/a.html");
        assertThat(project.build().files()).containsOnlyKeys(MANIFEST, "App.class", "public/a.html");
    }

    @ParameterizedTest
    @ValueSource(strings = {"site.zip", "site.tar.gz"})
    void aBundleCarriesTheFolder(String name) throws IOException {
        Project project = project(Kind.PLAIN, "build/web");
        write("build/web/a.html", "build/web/.well-known/id", "build/web/tool.jar", "build/other.txt");
        Path bundle = elsewhere.resolve(name);
        project.build().packInto(bundle);

        try (WorkerBundle worker = WorkerBundle.fromJar(bundle, Set.of());
                InputStream page = worker.files().open("build/web/a.html")) {
            assertThat(worker.mainClass()).isEmpty();
            assertThat(worker.files().names())
                    .containsOnly(MANIFEST, "build/web/a.html", "build/web/.well-known/id", "build/web/tool.jar");
            assertThat(page).hasContent("build/web/a.html");
        }
    }

    private Project project(Kind kind, String directory) throws IOException {
        Files.writeString(folder.resolve(MANIFEST), """
                {"name": "site", "assets": {"directory": "%s"}}""".formatted(directory));
        Set<Path> ignored = Set.of(folder.resolve("data"));
        return switch (kind) {
            case PLAIN -> Project.inFolder(folder, ignored);
            case MAVEN -> {
                write("pom.xml");
                // A Maven that finds no dependencies.
                yield new MavenProject(new ProjectFolder(folder, ignored), new Maven("true"));
            }
            case CLASS_PATH ->
                Project.onClassPath(folder, List.of(Files.createDirectories(folder.resolve(RESOURCES))), ignored);
        };
    }

    /** Writes files whose content is their name. */
    private void write(String... names) throws IOException {
        for (String name : names) {
            TestJar.write(folder.resolve(name), name);
        }
    }

    private static void assertChanges(Project project, Edit edit) throws IOException {
        Stamp before = project.stamp();
        edit.make();
        assertThat(project.stamp()).isNotEqualTo(before);
    }

    private interface Edit {
        void make() throws IOException;
    }
}
