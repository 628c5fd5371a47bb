package dev.cellj.loader.source;

import static dev.cellj.api.ErrorCode.COMPILE_FAILED;
import static dev.cellj.api.ErrorCode.UNSUPPORTED;
import static dev.cellj.loader.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.loader.TestJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectTest {
    private static final String APP = "src/main/java/shop/App.java";
    private static final List<String> NO_PART = List.of(
            ".git/config",
            "web/.env",
            "data/cells/a",
            "old-data/node.lock",
            "old-data/cells/a",
            "target/shop.zip",
            "App.java~",
            "#App.java#",
            "App.java___jb_tmp___",
            "web/page.html.tmp");

    @TempDir
    Path folder;

    @TempDir
    Path elsewhere;

    @BeforeEach
    void writeProject() throws IOException {
        write("wrangler.jsonc", "{\"name\": \"shop\", \"main\": \"shop.App\"}");
        write(APP, "package shop; class App {}");
    }

    @Test
    void secretsDataAndClutterAreNotBuiltIn() throws IOException {
        write(".dev.vars", "KEY=secret");
        write("web/page.html", "page");
        for (String name : NO_PART) {
            write(name, "no");
        }
        assertThat(sources().build().files()).containsOnlyKeys("wrangler.jsonc", "shop/App.class", "web/page.html");
    }

    @Test
    void jarsInLibAreLibraries() throws IOException {
        Path library = library(folder.resolve("lib/tax.jar"));
        write(APP, "package shop; class App extends tax.Rate {}");

        assertThat(sources().build().libraries()).containsExactly(library);
    }

    @Test
    void eachChangeIsToldOnceWhenItHasComeToRest() throws IOException {
        Changes changes = new Changes(sources(), 1);
        for (String name : List.of(APP, "web/new.html", "wrangler.jsonc", ".dev.vars")) {
            write(name, "half");
            assertThat(changes.look()).isFalse();
            write(name, "the whole");
            assertThat(looks(changes)).as(name).containsExactly(false, true, false);
        }
        Files.delete(folder.resolve(APP));
        assertThat(looks(changes)).containsExactly(false, true, false);
    }

    @Test
    void dataAndClutterAreNoChange() throws IOException {
        Changes changes = new Changes(sources(), 1);
        for (String name : NO_PART) {
            write(name, "no");
        }
        assertThat(looks(changes)).containsOnly(false);
    }

    @Test
    void mavenRunsAgainOnlyWhenThePomChangesAndScopesAreKept() throws IOException {
        Path provided = library(elsewhere.resolve("my jars/tax.jar"));
        Path runtime = elsewhere.resolve("driver.jar");
        Project project = maven("""
                echo run >> runs
                for option; do case $option in -DoutputFile=*) list=${option#*=};; esac; done
                cat > "$list" <<END
                The following files have been resolved:
                   dev.cellj:runtime-api:jar:1:compile:/api.jar -- module dev.cellj.api
                   a:tax:jar:1:provided:%s (optional) -- module tax (auto)
                   a:driver:jar:linux:1:runtime:%s
                   a:junit:jar:1:test:/junit.jar
                END
                """.formatted(provided, runtime));
        write(APP, "package shop; class App extends tax.Rate {}");
        write("src/main/resources/page.html", "page");
        write("notes.txt", "no resource");
        Files.move(folder.resolve("wrangler.jsonc"), folder.resolve("src/main/resources/wrangler.jsonc"));

        assertThat(project.build().files()).containsOnlyKeys("wrangler.jsonc", "shop/App.class", "page.html");
        assertThat(project.build().libraries()).containsExactly(runtime);
        assertThat(folder.resolve("runs")).hasContent("run");

        Stamp before = project.stamp();
        write("pom.xml", "<project>changed</project>");
        write(APP, "package shop; class App extends Missing {}");
        assertThat(project.stamp()).isNotEqualTo(before);
        assertFails(COMPILE_FAILED, project::build).startsWith(APP + ":1:");
        assertThat(folder.resolve("runs")).hasContent("run\nrun");
    }

    @Test
    void aMavenThatFailsIsQuotedAndTriedAgain() throws IOException {
        Project project = maven("test -e online || { echo '[ERROR] a:tax:jar:1 was not found'; exit 1; }");
        assertFails(COMPILE_FAILED, project::build).contains("pom.xml", "a:tax:jar:1 was not found");

        write("online", "");
        assertThat(project.build().manifest().name()).isEqualTo("shop");
    }

    @Test
    void aMissingMavenIsNamed() throws IOException {
        Project project = maven("");
        Files.delete(elsewhere.resolve("mvn"));

        assertFails(UNSUPPORTED, project::build).contains("needs Maven", "--classpath");
    }

    @Test
    void aClassPathIsMergedAndWatched() throws IOException {
        Path jar = library(elsewhere.resolve("tax.jar"));
        write("out/classes/shop/App.class", "class");
        write("out/classes/wrangler.toml", "overridden");
        Project project = Project.onClassPath(
                folder, List.of(folder.resolve("out/classes"), folder.resolve("out/resources"), jar), Set.of());
        Changes changes = new Changes(project, 1);

        write(APP, "not built yet");
        assertThat(looks(changes)).containsOnly(false);
        write("out/resources/page.html", "page");
        assertThat(looks(changes)).contains(true);
        Files.writeString(jar, "rebuilt");
        assertThat(looks(changes)).contains(true);

        assertThat(project.build().files()).containsOnlyKeys("wrangler.jsonc", "shop/App.class", "page.html");
        assertThat(project.build().libraries()).containsExactly(jar);
    }

    private static List<Boolean> looks(Changes changes) {
        return List.of(changes.look(), changes.look(), changes.look());
    }

    private Project sources() {
        return Project.inFolder(folder, Set.of(folder.resolve("data")));
    }

    /** A Maven project for which a script stands in as Maven. */
    private Project maven(String script) throws IOException {
        write("pom.xml", "<project/>");
        Path command = TestJar.write(elsewhere.resolve("mvn"), "#!/bin/sh\n" + script);
        assertThat(command.toFile().setExecutable(true)).isTrue();
        return new MavenProject(new ProjectFolder(folder, Set.of()), new Maven(command.toString()));
    }

    private Path library(Path jar) throws IOException {
        return new TestJar(elsewhere)
                .with("Rate.java", "package tax; public class Rate {}")
                .writeTo(jar);
    }

    private void write(String name, String text) throws IOException {
        TestJar.write(folder.resolve(name), text);
    }
}
