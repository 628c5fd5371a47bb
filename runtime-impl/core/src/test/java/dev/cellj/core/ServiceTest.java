package dev.cellj.core;

import static dev.cellj.core.TestNode.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.Entrypoint;
import dev.cellj.api.Env;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.WebSocketListener;
import dev.cellj.api.Worker;
import java.time.Duration;
import java.util.Map;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ServiceTest extends OnNode {
    private Env caller;

    record Grant(String role) {}

    interface Identify {
        String whoAmI();
    }

    record Back(Env env) implements Worker, IntSupplier {
        @Override
        public Response fetch(Request request, Env env, ExecutionContext ctx) {
            if (request.path().equals("/dial")) {
                ctx.connect(Request.get("ws://feed.test/"), new WebSocketListener() {});
                ctx.waitUntil(() -> ctx.sleep(Duration.ofSeconds(1)));
            }
            return Response.text(env.get("SIDE", String.class) + ctx.props(Grant.class));
        }

        @Override
        public int getAsInt() {
            return env.get("SELF", IntSupplier.class).getAsInt();
        }
    }

    record Admin(ExecutionContext ctx) implements Entrypoint, Identify {
        @Override
        public String whoAmI() {
            return ctx.props(Grant.class).map(Grant::role).orElse("nobody");
        }
    }

    @BeforeEach
    void deployBoth() {
        caller = node.deploy(
                Map.of("PUPPET", Puppet.class),
                Map.of(
                        "BACK", new ServiceBinding("back", null, Map.of("role", "guest")),
                        "ADMIN", new ServiceBinding("back", Admin.class.getName(), Map.of("role", "root")),
                        "HIDDEN", new ServiceBinding("back", Grant.class.getName(), null),
                        "ABSENT", new ServiceBinding("absent", null, null)));
        node.deploy(new WorkerDefinition(
                "back",
                Back.class.getClassLoader(),
                Back.class,
                Map.of(),
                Map.of("SELF", new ServiceBinding("back", null, null)),
                Map.of("SIDE", "back")));
    }

    @Test
    void theCalleeGetsItsOwnEnvAndTheBindingsProps() {
        assertThat(caller.get("BACK", Fetcher.class)
                        .fetch(Request.get("/"))
                        .body()
                        .text())
                .isEqualTo("backOptional[Grant[role=guest]]");
        assertThat(caller.get("ADMIN", Identify.class).whoAmI()).isEqualTo("root");
    }

    @Test
    void propsBelongToOneStub() {
        node.tell("a", cell -> {
            Identify editor = cell.ctx.exports(Admin.class, Identify.class, new Grant("editor"));
            Identify plain = cell.ctx.exports(Admin.class, Identify.class, null);
            assertThat(editor.whoAmI() + plain.whoAmI() + editor.whoAmI()).isEqualTo("editornobodyeditor");
        });
    }

    @Test
    void onlyADeployedEntrypointCanBeCalled() {
        assertThatThrownBy(caller.get("HIDDEN", Identify.class)::whoAmI).hasMessageContaining("implements Entrypoint");
        assertThat(failureOf(caller.get("ABSENT", Identify.class)::whoAmI)).isEqualTo(ErrorCode.UNKNOWN_BINDING);
    }

    @Test
    void endlessRecursionThroughServicesIsStopped() {
        assertThatThrownBy(caller.get("BACK", IntSupplier.class)::getAsInt).hasMessageContaining("256 calls deep");
    }

    @Test
    void aWorkersOutboundSocketClosesWhenItsResponseAndTasksHaveEnded() {
        caller.get("BACK", Fetcher.class).fetch(Request.get("/dial"));
        Peer feed = node.dialled.getFirst();
        assertThat(feed.end.poll()).isNull();
        var closed = TestNode.inBackground(feed::hear);
        node.advanceUntil(Duration.ofMillis(100), closed);
        assertThat(closed.join()).startsWith("close 1000");
    }
}
