package dev.cellj.core;

import static dev.cellj.core.TestNode.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.Env;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;
import dev.cellj.fixtures.Eventually;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WorkerTest extends OnNode {
    static final class App implements Worker {
        @Override
        public Response fetch(Request request, Env env, ExecutionContext ctx) {
            if (request.path().equals("/slow")) {
                ctx.sleep(Duration.ofDays(1));
            }
            ctx.waitUntil(() -> {
                ctx.sleep(Duration.ofSeconds(1));
                ctx.waitUntil(() -> ctx.fetch(Request.get("http://audit.test/")));
                throw new IllegalStateException("a failed task harms nothing");
            });
            return Response.text("done");
        }
    }

    @Test
    void tasksOutliveTheResponseAndMayAddMore() {
        assertThat(app().fetch(Request.get("/")).body().text()).isEqualTo("done");
        assertThat(node.sentOutside).isEmpty();
        Eventually.await("the second task has run", () -> {
            node.time.advance(Duration.ofMillis(100));
            return node.sentOutside.size() == 1;
        });
    }

    @Test
    void aRequestEndsAtItsBudget() {
        Fetcher app = app();
        var slow = TestNode.inBackground(() -> app.fetch(Request.get("/slow")));
        node.time.advance(Duration.ofSeconds(299));
        assertThat(slow).isNotDone();
        node.time.advance(Duration.ofSeconds(2));
        assertThat(failureOf(slow)).isEqualTo(ErrorCode.TIMED_OUT);
    }

    @Test
    void eachReadOfAVarIsACopy() {
        node.env().get("GREETINGS", String[].class)[0] = "changed";
        assertThat(node.env().get("GREETINGS", String[].class)).containsExactly("hello", "hej");
    }

    @Test
    void anUndeclaredBindingIsNamedBesideTheDeclaredOnes() {
        assertThatThrownBy(() -> node.env().cells("CARTS", Fetcher.class))
                .hasMessageContainingAll("CARTS", "Declared: PUPPET");
        assertThat(failureOf(() -> node.env().get("COLOUR", String.class))).isEqualTo(ErrorCode.UNKNOWN_BINDING);
    }

    private Fetcher app() {
        return node.deploy(
                new WorkerDefinition("app", App.class.getClassLoader(), App.class, Map.of(), Map.of(), Map.of()));
    }
}
