package dev.cellj.loader.plugin;

import static dev.cellj.api.ErrorCode.BAD_DEPLOYMENT;
import static dev.cellj.api.ErrorCode.BAD_SETTING;
import static dev.cellj.loader.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.loader.TestJar;
import dev.cellj.loader.bundle.Packer;
import dev.cellj.spi.Extension;
import dev.cellj.spi.Plugin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginsTest {
    private static final String SERVICES = "META-INF/services/dev.cellj.spi.Plugin";

    @TempDir
    Path folder;

    @Test
    void eachPluginHasItsOwnVersionOfAClass() throws IOException {
        plugin("one", "\"1\"").with(SERVICES, "p.P").writeTo(folder.resolve("one/p.jar"));
        plugin("two", "\"2\"").with(SERVICES, "p.P").writeTo(folder.resolve("two/p.jar"));
        try (Plugins plugins = Plugins.load(folder)) {
            assertThat(make(plugins, "one")).isEqualTo("1");
            assertThat(make(plugins, "two")).isEqualTo("2");
            assertFails(BAD_SETTING, () -> make(plugins, "three")).endsWith("the String 'three'. Available: one, two.");
        }
    }

    @Test
    void aPluginReflectsOnItsLibrariesAndHasNativeAccess() throws IOException {
        Path library = new TestJar(folder)
                .with("module-info.java", "module lib { exports lib; }")
                .with("L.java", "package lib; public class L { private int n; }")
                .writeTo(folder.resolve("one/lib.jar"));
        plugin("one", """
                        lib.L.class.getDeclaredFields()[0].trySetAccessible()
                        + " " + lib.L.class.getModule().isNativeAccessEnabled()
                        + " " + (Thread.currentThread().getContextClassLoader() == P.class.getClassLoader())""")
                .against(library)
                .with(
                        "module-info.java",
                        "module p { requires dev.cellj.api; requires lib; provides dev.cellj.spi.Plugin with p.P; }")
                .writeTo(folder.resolve("one/p.jar"));
        try (Plugins plugins = Plugins.load(folder)) {
            assertThat(make(plugins, "one")).isEqualTo("true true true");
        }
    }

    @Test
    void twoPluginsMayNotShareAName() throws IOException {
        plugin("same", "\"\"").with(SERVICES, "p.P").writeTo(folder.resolve("one/p.jar"));
        plugin("same", "\"\"").with(SERVICES, "p.P").writeTo(folder.resolve("two/p.jar"));
        assertFails(BAD_DEPLOYMENT, () -> Plugins.load(folder)).contains("supply the plugin 'same'");
    }

    @Test
    void aFolderThatHasOnlyItsLibrariesLeftIsSkipped() throws IOException {
        plugin("library", "\"\"").writeTo(folder.resolve("one/p.jar"));
        try (Plugins plugins = Plugins.load(folder)) {
            assertThat(plugins.plugins()).isEmpty();
        }
    }

    @Test
    void aFolderWithoutAWorkingProviderIsNamed() throws IOException {
        Path jar = plugin("one", "\"\"").with(SERVICES, "").writeTo(folder.resolve("one/p.jar"));
        assertFails(BAD_DEPLOYMENT, () -> Plugins.load(folder)).contains("No JAR in " + jar.getParent());
        plugin("one", "\"\"").with(SERVICES, "p.Missing").writeTo(jar);
        assertFails(BAD_DEPLOYMENT, () -> Plugins.load(folder))
                .contains(jar.getParent().toString(), "p.Missing");
    }

    @Test
    void droppedInPluginsAreToldFromWorkersAndLibraries() throws IOException {
        plugin("own", "\"\"").with(SERVICES, "p.P").writeTo(folder.resolve("home/own/p.jar"));
        Path drop = folder.resolve("drop");
        plugin("plain", "\"\"").with(SERVICES, "p.P").writeTo(drop.resolve("a.jar"));
        plugin("modular", "\"\"")
                .with(
                        "module-info.java",
                        "module p { requires dev.cellj.api; provides dev.cellj.spi.Plugin with p.P; }")
                .writeTo(drop.resolve("b.jar"));
        plugin("folder", "\"\"").with(SERVICES, "p.P").writeTo(drop.resolve("c/p.jar"));
        plugin("worker", "\"\"").with(SERVICES, "p.P").with("wrangler.toml", "").writeTo(drop.resolve("d.jar"));
        plugin("library", "\"\"").writeTo(drop.resolve("e.jar"));
        TestJar.write(drop.resolve("f.jar"), "half copied");
        try (Plugins plugins = Plugins.load(folder.resolve("home"), Optional.of(drop))) {
            assertThat(plugins.plugins()).extracting(Plugin::name).containsExactly("own", "plain", "modular", "folder");
        }
    }

    @Test
    void aBundleIsAPluginWithItsLibrariesUnlessItHasAManifest() throws IOException {
        Path library = new TestJar(folder)
                .with("L.java", "package lib; public class L {}")
                .writeTo(folder.resolve("lib.jar"));
        byte[] jar = Files.readAllBytes(plugin("packed", "new lib.L().getClass().getName()")
                .against(library)
                .with(SERVICES, "p.P")
                .writeTo(folder.resolve("p.jar")));
        Path drop = folder.resolve("drop");
        Packer.pack(Map.of("p.jar", jar), List.of(library), drop.resolve("a.tar.gz"));
        Packer.pack(Map.of("p.jar", jar, "wrangler.jsonc", new byte[0]), List.of(), drop.resolve("worker.zip"));
        TestJar.write(drop.resolve("broken.zip"), "half copied");
        try (Plugins plugins = Plugins.load(Files.createDirectory(folder.resolve("home")), Optional.of(drop))) {
            assertThat(plugins.plugins()).hasSize(1);
            assertThat(make(plugins, "packed")).isEqualTo("lib.L");
        }
    }

    @Test
    void aPluginForAnotherApiVersionIsRefusedByName() throws IOException {
        plugin("old", "\"\"", "0", "").with(SERVICES, "p.P").writeTo(folder.resolve("one/p.jar"));
        assertFails(BAD_DEPLOYMENT, () -> Plugins.load(folder))
                .contains("'old'", "plugin API 0", "this CellJ has " + Plugin.API_VERSION);
    }

    @Test
    void aPluginComesAfterThoseThatItRequires() throws IOException {
        requiring("a", "\"b\"");
        assertFails(BAD_DEPLOYMENT, () -> Plugins.load(folder)).contains("'a'", "requires the plugin 'b'");
        requiring("b", "\"a\"");
        assertFails(BAD_DEPLOYMENT, () -> Plugins.load(folder)).contains("[a, b]", "circle");
        requiring("b", "");
        try (Plugins plugins = Plugins.load(folder)) {
            assertThat(plugins.all(String.class)).extracting(Extension::name).containsExactly("b", "a");
        }
    }

    private void requiring(String name, String required) throws IOException {
        plugin(name, "\"\"", "API_VERSION", required).with(SERVICES, "p.P").writeTo(folder.resolve(name + "/p.jar"));
    }

    private static String make(Plugins plugins, String name) {
        return plugins.extension(String.class, name).factory().apply(null);
    }

    private TestJar plugin(String name, String expression) throws IOException {
        return plugin(name, expression, "API_VERSION", "");
    }

    private TestJar plugin(String name, String expression, String version, String required) throws IOException {
        return new TestJar(folder).with("P.java", """
                package p;
                import dev.cellj.spi.*;
                public class P implements Plugin {
                  public int apiVersion() { return %s; }
                  public java.util.Set<String> requires() { return java.util.Set.of(%s); }
                  public String name() { return "%s"; }
                  public java.util.List<Extension<?>> extensions() {
                    return java.util.List.of(new Extension<>(String.class, name(), host -> %s));
                  }
                }""".formatted(version, required, name, expression));
    }
}
