package dev.cellj.loader.layer;

import static dev.cellj.api.ErrorCode.BAD_DEPLOYMENT;
import static dev.cellj.loader.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.Worker;
import dev.cellj.loader.TestJar;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LayerTest {
    @TempDir
    Path folder;

    @Test
    void seesTheJdkAndTheApiButNothingOfTheHost() throws Exception {
        try (Layer layer = layerOf(List.of(RuntimeApi.location()))) {
            assertThat(layer.classLoader().loadClass(Worker.class.getName())).isSameAs(Worker.class);
            assertThat(layer.classLoader().loadClass("java.sql.Date")).isSameAs(java.sql.Date.class);
            for (String hidden : List.of(Layer.class.getName(), "tools.jackson.core.JsonParser")) {
                assertThatThrownBy(() -> layer.classLoader().loadClass(hidden))
                        .isInstanceOf(ClassNotFoundException.class);
            }
            assertThat(layer.classLoader().getResource("tools/jackson/core/JsonParser.class"))
                    .isNull();
        }
    }

    @Test
    void plainJarsSplitPackagesUseTheUnnamedOneAndProvideServices() throws Exception {
        String services = "META-INF/services/java.lang.Runnable";
        Path first = jar().with("A.java", "package p; class A { static int n = 7; }")
                .with(services, "# a comment\np.B\n")
                .writeTo(folder.resolve("first.jar"));
        Path second = jar().against(first)
                .with(
                        "B.java",
                        "package p; public class B implements Runnable { public void run() {} public String toString() { return \"B\" + A.n; } }")
                .with("C.java", "public class C extends p.B { public String toString() { return \"C\"; } }")
                .with(services, "C")
                .writeTo(folder.resolve("second.jar"));
        try (Layer layer = layerOf(List.of(first, second))) {
            assertThat(ServiceLoader.load(Runnable.class, layer.classLoader()))
                    .map(Object::toString)
                    .containsExactlyInAnyOrder("B7", "C");
            assertThat(Collections.list(layer.classLoader().getResources(services)))
                    .hasSize(2);
        }
    }

    @Test
    void aModuleRequiresAPlainJarByItsAutomaticName() throws Exception {
        Path library = jar().with(
                        "L.java", "package lib; public class L { public String toString() { return \"lib\"; } }")
                .writeTo(folder.resolve("my-lib-1.2.jar"));
        Path app = jar().against(library)
                .with("module-info.java", "module app { requires my.lib; exports app; }")
                .with("A.java", "package app; public class A extends lib.L {}")
                .writeTo(folder.resolve("app.jar"));
        try (Layer layer = layerOf(List.of(app, library))) {
            assertThat(layer.classLoader().loadClass("app.A").getConstructor().newInstance())
                    .hasToString("lib");
        }
        assertFails(BAD_DEPLOYMENT, () -> layerOf(List.of(app))).contains("my.lib not found");
    }

    @Test
    void modulesMayShareNeitherAPackageNorAName() throws IOException {
        Path a = jar().with("module-info.java", "module a {}")
                .with("A.java", "package shared; class A {}")
                .writeTo(folder.resolve("a.jar"));
        Path b = jar().with("module-info.java", "module b {}")
                .with("B.java", "package shared; class B {}")
                .writeTo(folder.resolve("b.jar"));
        assertFails(BAD_DEPLOYMENT, () -> layerOf(List.of(a, b))).contains("shared");
        assertFails(BAD_DEPLOYMENT, () -> layerOf(List.of(a, a))).contains("Two JARs hold module a");
    }

    @Test
    void replacingAFileChangesNothingUntilTheLayerIsClosed() throws Exception {
        Path jar = jar().with("Old.java", "package p; class Old {}")
                .with("in-jar", "old")
                .writeTo(folder.resolve("a.jar"));
        Path loose = TestJar.write(folder.resolve("classes/in-folder"), "old");
        ClassLoader loader;
        try (Layer layer = layerOf(List.of(jar, loose.getParent()))) {
            loader = layer.classLoader();
            jar().with("in-jar", "new").writeTo(jar);
            TestJar.write(loose, "new");
            assertThat(loader.loadClass("p.Old").getClassLoader()).isSameAs(loader);
            assertThat(loader.getResource("in-jar").openStream()).hasContent("old");
            assertThat(loader.getResourceAsStream("in-folder")).hasContent("old");
        }
        assertThat(loader.getResource("in-jar")).isNull();
    }

    @Test
    void aMultiReleaseJarGivesItsNewestFiles() throws IOException {
        Path jar = jar().with("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\nMulti-Release: true\n")
                .with("f", "base")
                .with("META-INF/versions/21/f", "newer")
                .writeTo(folder.resolve("a.jar"));
        try (Layer layer = layerOf(List.of(jar))) {
            assertThat(layer.classLoader().getResourceAsStream("f")).hasContent("newer");
        }
    }

    @Test
    void aFolderReadsAsTheNamesInItThoughItsJarHasNoEntryForIt() throws IOException {
        Path jar = jar().with("db/b", "")
                .with("db/a", "")
                .with("db/old/c", "")
                .with("dbx", "")
                .writeTo(folder.resolve("a.jar"));
        try (Layer layer = layerOf(List.of(jar))) {
            assertThat(layer.classLoader().getResourceAsStream("db/")).hasContent("a\nb\nold\n");
            assertThat(layer.classLoader().getResource("d/")).isNull();
        }
    }

    private TestJar jar() throws IOException {
        return new TestJar(folder);
    }

    private static Layer layerOf(List<Path> paths) {
        return Layer.define("test", Archive.allOf(paths));
    }
}
