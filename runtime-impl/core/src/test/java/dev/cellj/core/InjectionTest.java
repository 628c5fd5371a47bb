package dev.cellj.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.Cell;
import dev.cellj.api.CellNamespace;
import dev.cellj.api.Entrypoint;
import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;
import dev.cellj.fixtures.Eventually;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class InjectionTest extends OnNode {
    private static final List<String> EVENTS = new CopyOnWriteArrayList<>();

    interface Describing {
        String describe();
    }

    record App(
            @Named("LIMIT") int limit,
            @Named("ABSENT") Optional<String> absent,
            @Named("NULL") Optional<String> nothing,
            @Named("CELL") CellNamespace<Describing> cells,
            @Named("SELF") Optional<Describing> service)
            implements Worker {
        @Override
        public Response fetch(Request request, Env env, ExecutionContext ctx) {
            return Response.text(List.of(
                            limit,
                            absent,
                            nothing,
                            cells.getByName("a").describe(),
                            service.orElseThrow().describe())
                    .toString());
        }
    }

    record Service(@Named("LIMIT") long limit) implements Entrypoint, Describing {
        @Override
        public String describe() {
            return "service " + limit;
        }
    }

    static final class Chosen implements Cell, Describing {
        private String text;

        @Inject
        Chosen(@Named("LIMIT") int limit) {
            text = "cell " + limit;
        }

        Chosen(Env env, @Named("LIMIT") int limit) {
            text = "the longer constructor " + env + limit;
        }

        @PostConstruct
        void start() {
            text += " started";
        }

        @Override
        public String describe() {
            return text;
        }
    }

    static class Base implements Worker {
        @PostConstruct
        void prepare() {
            EVENTS.add("base");
        }

        @PreDestroy
        void stop() {
            EVENTS.add("overridden");
        }

        @Override
        public Response fetch(Request request, Env env, ExecutionContext ctx) {
            return Response.status(204);
        }
    }

    static final class Derived extends Base {
        @PostConstruct
        void start() {
            EVENTS.add("derived");
        }

        @Override
        @PreDestroy
        void stop() {
            EVENTS.add("stopped");
        }
    }

    record Undeclared(@Named("MISSING") String missing) implements Cell {}

    record Mistyped(@Named("LIMIT") List<String> limit) implements Cell {}

    record Nameless(@Named String limit) implements Cell {}

    record Mortal() implements Cell {
        @PreDestroy
        void stop() {}
    }

    record Demanding() implements Cell {
        @PostConstruct
        void start(int argument) {}
    }

    static final class ByField implements Cell {
        @Inject
        Env env;
    }

    @BeforeEach
    void forgetEvents() {
        EVENTS.clear();
    }

    @Test
    void workersCellsAndEntrypointsGetNamedBindings() {
        assertThat(deploy(App.class, Chosen.class)
                        .fetch(Request.get("/"))
                        .body()
                        .text())
                .isEqualTo("[7, Optional.empty, Optional.empty, cell 7 started, service 7]");
    }

    @Test
    void aWorkerHearsOfItsStartAndOfItsEnd() {
        deploy(Derived.class, Chosen.class);
        assertThat(EVENTS).containsExactly("base", "derived");
        deploy(App.class, Chosen.class);
        Eventually.await("the old version has stopped", () -> EVENTS.size() > 2);
        assertThat(EVENTS).containsExactly("base", "derived", "stopped");
    }

    @Test
    void whatCannotBeHonouredFailsTheDeploy() {
        Map.<Class<? extends Cell>, String>of(
                        Undeclared.class, "MISSING, which its manifest does not declare",
                        Mistyped.class, "List<String> is wanted",
                        Nameless.class, "@Named with no name",
                        Mortal.class, "dropped without notice",
                        Demanding.class, "@PostConstruct on start",
                        ByField.class, "only constructors are injected")
                .forEach((cell, message) ->
                        assertThatThrownBy(() -> deploy(Base.class, cell)).hasMessageContaining(message));
        assertThat(EVENTS).isEmpty();
    }

    private Fetcher deploy(Class<?> main, Class<? extends Cell> cell) {
        Map<String, Object> vars = new HashMap<>(Collections.singletonMap("NULL", null));
        vars.put("LIMIT", 7);
        return node.deploy(new WorkerDefinition(
                "injected",
                getClass().getClassLoader(),
                main,
                Map.of("CELL", cell),
                Map.of("SELF", new ServiceBinding("injected", Service.class.getName(), null)),
                vars));
    }
}
