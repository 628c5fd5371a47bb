package dev.cellj.loader;

import static dev.cellj.api.ErrorCode.BAD_DEPLOYMENT;
import static dev.cellj.api.ErrorCode.BAD_MANIFEST;
import static dev.cellj.api.ErrorCode.COMPILE_FAILED;
import static dev.cellj.loader.Failures.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.api.Worker;
import dev.cellj.loader.source.Project;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkerBundleTest {
    private static final String MANIFEST = """
            {"name": "shop", "main": "shop.App",
             "durable_objects": {"bindings": [{"name": "CARTS", "class_name": "shop.Cart"}]}}""";
    private static final String APP = """
            package shop;
            import dev.cellj.api.*;
            public class App implements Worker {
              public Response fetch(Request request, Env env, ExecutionContext ctx) { return Response.text("é"); }
            }""";
    private static final String CART = "package shop; class Cart implements dev.cellj.api.Cell { Cart(int size) {} }";

    @TempDir
    Path folder;

    @BeforeEach
    void writeProject() throws IOException {
        write("wrangler.jsonc", MANIFEST);
        write("App.java", "\uFEFF" + APP.replace("\n", "\r\n"));
        write("src/main/java/shop/Cart.java", CART);
    }

    @Test
    void compilesAProjectWithParameterNamesAndResources() throws Exception {
        write("src/main/resources/shop/a page.html", "page");
        write("src/main/java/shop/build/Kept.java", "package shop.build; class Kept {}");
        for (String skipped :
                Set.of(".git/A", ".#A", "target/A", "build/A", "web/node_modules/A", "src/test/A", "data/A")) {
            write(skipped + ".java", "not Java");
        }
        try (WorkerBundle bundle = load()) {
            assertThat(bundle.mainClass()
                            .orElseThrow()
                            .asSubclass(Worker.class)
                            .getConstructor()
                            .newInstance()
                            .fetch(null, null, null)
                            .body()
                            .text())
                    .isEqualTo("é");
            assertThat(bundle.cellClasses()
                            .get("CARTS")
                            .getDeclaredConstructors()[0]
                            .getParameters()[0]
                            .getName())
                    .isEqualTo("size");
            assertThat(bundle.mainClass().orElseThrow().getResourceAsStream("a page.html"))
                    .hasContent("page");
            assertThat(bundle.classLoader().loadClass("shop.build.Kept")).isPackagePrivate();
        }
    }

    @Test
    void aModularProjectIsOpenToTheHost() throws IOException {
        write("module-info.java", "module shop { requires dev.cellj.api; }");
        try (WorkerBundle bundle = load()) {
            assertThat(bundle.mainClass().orElseThrow().getModule().getName()).isEqualTo("shop");
            assertThat(bundle.cellClasses()
                            .get("CARTS")
                            .getDeclaredConstructors()[0]
                            .trySetAccessible())
                    .isTrue();
        }
    }

    @Test
    void compileErrorsShowTheirPlaceAndWarningsAreLeftOut() throws IOException {
        write("my src/Bad.java", "class Bad {\r\n\tint n = \"x\";\r\n Integer old = new Integer(1);\r\n}");
        assertFails(COMPILE_FAILED, this::load).isEqualTo("""
                my src/Bad.java:2:10: incompatible types: java.lang.String cannot be converted to int
                \tint n = "x";
                \t        ^""");
    }

    @Test
    void sourcesCannotUseTheHostsLibraries() throws IOException {
        write("Bad.java", "class Bad { tools.jackson.core.JsonParser parser; }");
        assertFails(COMPILE_FAILED, this::load).contains("package tools.jackson.core does not exist");
    }

    @Test
    void aSourceThatIsNotUtf8IsRefusedRatherThanMisread() throws IOException {
        Files.writeString(folder.resolve("App.java"), APP, ISO_8859_1);
        assertFails(COMPILE_FAILED, this::load).startsWith("App.java:4: this is not UTF-8");
    }

    @Test
    void aMissingClassSuggestsItsNamesake() throws IOException {
        write("wrangler.jsonc", MANIFEST.replace("shop.Cart", "Cart"));
        assertFails(BAD_DEPLOYMENT, this::load).contains("binding CARTS", "Did you mean shop.Cart?");
    }

    @Test
    void aClassOfTheWrongKindIsRefused() throws IOException {
        write("wrangler.jsonc", MANIFEST.replace("shop.Cart", "shop.App"));
        assertFails(BAD_DEPLOYMENT, this::load).contains("shop.App (binding CARTS) must implement dev.cellj.api.Cell");
    }

    @Test
    void aFailingStaticInitialiserIsNamed() throws IOException {
        for (String thrown : Set.of("IllegalStateException", "AssertionError")) {
            write(
                    "src/main/java/shop/Cart.java",
                    CART.replace("Cart(int size) {}", "static { if (true) throw new " + thrown + "(\"no key\"); }"));
            assertFails(BAD_DEPLOYMENT, this::load).contains("shop.Cart", thrown + ": no key");
        }
    }

    @Test
    void aJarThatBundlesTheApiLoadsAndIsCollectedOnceClosed() throws IOException {
        Path jar = new TestJar(folder)
                .withApi()
                .with("wrangler.jsonc", MANIFEST)
                .with("App.java", APP)
                .with("Cart.java", CART)
                .writeTo(folder.resolve("shop.jar"));
        WeakReference<ClassLoader> loader = loadAndClose(jar);
        System.gc();
        assertThat(loader.get()).isNull();
    }

    @Test
    void aJarNeedsToBeWholeAndHaveAManifest() throws IOException {
        Path jar = new TestJar(folder).with("a.txt", "a").writeTo(folder.resolve("shop.jar"));
        assertFails(BAD_MANIFEST, () -> WorkerBundle.fromJar(jar, Set.of())).contains("shop.jar has no manifest");
        write("shop.jar", "PK half");
        assertFails(BAD_DEPLOYMENT, () -> WorkerBundle.fromJar(jar, Set.of())).contains("shop.jar cannot be read");
    }

    private WeakReference<ClassLoader> loadAndClose(Path jar) {
        try (WorkerBundle bundle = WorkerBundle.fromJar(jar, Set.of(getClass().getModule()))) {
            assertThat(bundle.cellClasses()).containsOnlyKeys("CARTS");
            return new WeakReference<>(bundle.classLoader());
        }
    }

    private WorkerBundle load() {
        return WorkerBundle.fromBuild(
                Project.inFolder(folder, Set.of(folder.resolve("data"))).build(),
                Set.of(getClass().getModule()));
    }

    private void write(String name, String text) throws IOException {
        TestJar.write(folder.resolve(name), text);
    }
}
