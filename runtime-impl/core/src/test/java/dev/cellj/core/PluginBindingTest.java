package dev.cellj.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.CellJException;
import dev.cellj.api.Env;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;
import dev.cellj.spi.binding.Binding;
import dev.cellj.spi.binding.BindingProvider;
import dev.cellj.spi.binding.Declaration;
import dev.cellj.spi.binding.DeployedWorker;
import dev.cellj.spi.binding.WorkerFiles;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

class PluginBindingTest extends OnNode {
    private final List<String> mailed = new CopyOnWriteArrayList<>();
    private final CompletableFuture<DeployedWorker> serving = new CompletableFuture<>();

    /** The plugin's view. */
    interface PostOffice {
        void send(String letter);
    }

    /** The Worker's own view of the same binding. */
    interface Mail {
        void send(String letter);
    }

    interface Tickets {
        long getAsLong();
    }

    static final class App implements Worker, Consumer<String> {
        @Override
        public Response fetch(Request request, Env env, ExecutionContext ctx) {
            return Response.status(404);
        }

        @Override
        public void accept(String event) {
            throw new IllegalStateException("got " + event);
        }
    }

    @Test
    void aPluginsObjectIsReachedThroughTheCallersOwnInterfaceAndBehindItsGate() {
        deploy(Map.of("MAIL", _ -> (PostOffice) mailed::add));
        node.holdProofs();
        var call = node.start("a", cell -> {
            cell.storage.put("n", 1);
            cell.env.get("MAIL", Mail.class).send("paid");
            return true;
        });
        node.disk.awaitHeldSync();
        number("b", "n");
        assertThat(mailed).isEmpty();
        node.disk.releaseSyncs();
        call.join();
        assertThat(mailed).containsExactly("paid");
    }

    @Test
    void aBindingCanKeepItsStateInAReservedCellAndPassItOnUntyped() {
        deploy(Map.of(
                "TICKETS",
                        caller -> caller.cells(SwapTest.Tally.class, LongSupplier.class)
                                .getByName("tickets"),
                "RELAYED",
                        caller -> caller.stub(
                                caller.wanted(),
                                caller.remoteOf(caller.cells(SwapTest.Tally.class, LongSupplier.class)
                                                .getByName("tickets"))
                                        .orElseThrow())));
        node.tell("a", cell -> {
            assertThat(cell.env.get("TICKETS", Tickets.class).getAsLong()).isEqualTo(1);
            assertThat(cell.env.get("RELAYED", Tickets.class).getAsLong()).isEqualTo(2);
        });
    }

    @Test
    void aPluginDeliversEventsUntilTheVersionHasStopped() {
        deploy(Map.of());
        DeployedWorker worker = serving.join();
        assertThat(worker.handles(Consumer.class)).isTrue();
        assertThatThrownBy(() -> worker.deliver(App.class, (app, _, _) -> {
                    app.accept("tick");
                    return true;
                }))
                .hasMessage("got tick");
        CompletableFuture<Boolean> stopped = new CompletableFuture<>();
        worker.whenStopped(() -> stopped.complete(true));
        node.runtime().undeploy("counter");
        stopped.join();
        assertThatThrownBy(() -> worker.deliver(App.class, (_, _, _) -> true)).hasMessageContaining("has stopped");
    }

    @Test
    void aBindingMayNotTakeAnothersName() {
        assertThatThrownBy(() -> deploy(Map.of("PUPPET", _ -> "x"))).hasMessageContaining("two bindings called PUPPET");
    }

    private void deploy(Map<String, Binding> bindings) {
        BindingProvider provider = (_, worker) -> {
            worker.whenServing(() -> serving.complete(worker));
            return bindings;
        };
        node.deploy(new WorkerDefinition(
                "counter",
                App.class.getClassLoader(),
                WorkerFiles.NONE,
                App.class,
                Map.of("PUPPET", Puppet.class),
                Map.of(),
                Map.of(),
                Map.of(),
                List.of(new WorkerDefinition.PluginKey(
                        provider,
                        Declaration.root(null, (_, message) -> new CellJException(ErrorCode.BAD_MANIFEST, message)))),
                List.of(),
                () -> {}));
    }
}
