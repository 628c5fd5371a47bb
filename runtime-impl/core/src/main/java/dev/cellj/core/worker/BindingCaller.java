package dev.cellj.core.worker;

import dev.cellj.api.Cell;
import dev.cellj.api.CellNamespace;
import dev.cellj.core.call.Call;
import dev.cellj.core.call.Destination;
import dev.cellj.core.call.Remotes;
import dev.cellj.core.call.StubType;
import dev.cellj.core.turn.Turns;
import dev.cellj.core.turn.Waits;
import dev.cellj.spi.binding.Binding;
import dev.cellj.spi.binding.Caller;
import dev.cellj.spi.binding.Remote;
import dev.cellj.values.Generics;
import java.lang.reflect.Type;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One use of a plugin's binding, by a Worker or, with an origin, by an instance of a cell. */
record BindingCaller(
        Fabric fabric,
        Deployment deployment,
        Type wanted,
        @Nullable Turns origin) implements Caller {
    /** What the binding opens, as the type that was asked for. */
    Object open(Binding binding) {
        Object opened = binding.open(this);
        if (Generics.erase(wanted).isInstance(opened)) {
            return opened;
        }
        Destination destination = StubType.destinationOf(opened).orElseGet(() -> {
            var methods = fabric.plugins().methodsOf(opened.getClass());
            return onThread(opened, call -> methods.dispatch(opened, call, null));
        });
        return deployment.stubType(wanted).newStub(destination, origin);
    }

    @Override
    public <T extends @Nullable Object> T outbound(String what, Callable<T> work) {
        return Waits.outbound(origin, what, work);
    }

    @Override
    public <T> CellNamespace<T> cells(Class<? extends Cell> reserved, Class<T> stubType) {
        PluginProgram plugins = fabric.plugins();
        return new Namespace<>(
                fabric, plugins.kindOf(reserved, fabric.directory()), deployment.stubType(stubType), origin);
    }

    @Override
    public Object stub(Type type, Remote remote) {
        Destination destination = onThread(
                remote, call -> Remotes.answer(remote, call, fabric.platform().values()));
        return deployment.stubType(type).newStub(destination, origin);
    }

    @Override
    public Optional<Remote> remoteOf(Object stub) {
        return StubType.destinationOf(stub)
                .filter(destination -> !destination.isFacet())
                .map(destination -> Remotes.of(destination, fabric.platform().values()));
    }

    private Destination onThread(Object callee, Function<Call, Object> answer) {
        ClassLoader code = callee.getClass().getClassLoader();
        return (Call call, int depth, CompletableFuture<@Nullable Object> reply) -> fabric.invocations()
                .<@Nullable Object>start(code, () -> Waits.atCallDepth(depth, () -> answer.apply(call)), reply);
    }
}
