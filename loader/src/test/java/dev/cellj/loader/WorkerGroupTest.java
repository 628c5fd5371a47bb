package dev.cellj.loader;

import static dev.cellj.api.ErrorCode.BAD_DEPLOYMENT;
import static dev.cellj.loader.Failures.assertFails;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkerGroupTest {
    private static final String APP = """
            package app;
            import dev.cellj.api.*;
            public class App implements Worker {
              public Response fetch(Request request, Env env, ExecutionContext ctx) { return null; }
              static class Admin implements Entrypoint {}
            }""";

    private final List<Path> jars = new ArrayList<>();

    @TempDir
    Path folder;

    @Test
    void theWorkerThatNoOtherBindsToIsPublicAndCalleesStartFirst() throws IOException {
        add("auth", to("users", "app.App$Admin"));
        add("shop", to("auth"), to("shop"));
        add("users", to("users"));

        try (WorkerGroup group = load()) {
            assertThat(group.front().manifest().name()).isEqualTo("shop");
            assertThat(group.services()).map(worker -> worker.manifest().name()).containsExactly("users", "auth");
        }
    }

    @Test
    void twoWorkersWithOneNameAreRefused() throws IOException {
        add("shop");
        add("shop");

        assertFails(BAD_DEPLOYMENT, this::load).contains("0.jar", "1.jar", "named 'shop'");
    }

    @Test
    void aBindingToAnAbsentWorkerIsRefused() throws IOException {
        add("shop", to("auth"));

        assertFails(BAD_DEPLOYMENT, this::load).contains("'shop' binds TO_auth to the Worker 'auth'", "has: shop.");
    }

    @Test
    void aBindingToAnAbsentEntrypointIsRefused() throws IOException {
        add("shop", to("shop", "Admin"));

        assertFails(BAD_DEPLOYMENT, this::load).contains("TO_shop", "does not exist. Did you mean app.App$Admin?");
    }

    @Test
    void aBindingToAClassThatIsNoEntrypointIsRefused() throws IOException {
        add("shop", to("shop", "app.App"));

        assertFails(BAD_DEPLOYMENT, this::load).contains("must implement dev.cellj.api.Entrypoint");
    }

    @Test
    void severalCandidatesForThePortAreRefused() throws IOException {
        add("shop");
        add("blog");

        assertFails(BAD_DEPLOYMENT, this::load).contains("there are several: blog, shop.");
    }

    @Test
    void noCandidateForThePortIsRefused() throws IOException {
        add("shop", to("blog"));
        add("blog", to("shop"));

        assertFails(BAD_DEPLOYMENT, this::load).contains("each of blog, shop is bound to");
    }

    private static String to(String worker) {
        return "\"binding\": \"TO_%s\", \"service\": \"%s\"".formatted(worker, worker);
    }

    private static String to(String worker, String entrypoint) {
        return to(worker) + ", \"entrypoint\": \"" + entrypoint + '"';
    }

    private void add(String name, String... services) throws IOException {
        String manifest = "{\"name\": \"%s\", \"main\": \"app.App\", \"services\": [%s]}"
                .formatted(
                        name, Stream.of(services).map(keys -> "{" + keys + "}").collect(joining(",")));
        jars.add(new TestJar(folder)
                .with("App.java", APP)
                .with("wrangler.json", manifest)
                .writeTo(folder.resolve(jars.size() + ".jar")));
    }

    private WorkerGroup load() {
        return WorkerGroup.load(jars, jar -> WorkerBundle.fromJar(jar, Set.of()));
    }
}
