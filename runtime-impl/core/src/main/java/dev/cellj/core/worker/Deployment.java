package dev.cellj.core.worker;

import dev.cellj.api.Cell;
import dev.cellj.api.CellJException;
import dev.cellj.api.Entrypoint;
import dev.cellj.api.Env;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;
import dev.cellj.core.WorkerDefinition;
import dev.cellj.core.body.Bodies;
import dev.cellj.core.call.Call;
import dev.cellj.core.call.Destination;
import dev.cellj.core.call.MethodTable;
import dev.cellj.core.call.Reply;
import dev.cellj.core.call.StubType;
import dev.cellj.core.cell.CellClass;
import dev.cellj.core.cell.Injection;
import dev.cellj.core.cell.Program;
import dev.cellj.core.turn.Turns;
import dev.cellj.core.turn.Waits;
import dev.cellj.values.Parcel;
import dev.cellj.values.Values;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One version of a Worker, serving. It holds every cache that is keyed by its classes, so they go when it does. */
public final class Deployment implements Fetcher, Program {
    private final WorkerDefinition definition;
    private final Fabric fabric;
    private final Values values;
    private final Map<Type, StubType> stubTypes = new ConcurrentHashMap<>();
    private final Map<Class<? extends Cell>, CellClass> cellClasses = new ConcurrentHashMap<>();
    private final Map<String, Exported> exports = new ConcurrentHashMap<>();
    private final Bindings bindings;
    private final Env env;
    private final MethodTable mainMethods;
    private final Worker worker;

    /** Throws {@link ErrorCode#BAD_DEPLOYMENT} if a class breaks a rule, or the Worker's constructor throws. */
    public Deployment(WorkerDefinition definition, Fabric fabric) {
        this.definition = definition;
        this.fabric = fabric;
        values = fabric.platform().values();
        bindings = new Bindings(definition, fabric, this);
        env = bindings.envOf(null);
        mainMethods = new MethodTable(definition.mainClass(), values);
        Injection<? extends Worker> constructor = new Injection<>(definition.mainClass(), List.of(Env.class));
        bindings.publishCells();
        try {
            worker = fabric.invocations().run(classLoader(), () -> constructor.newInstance(env));
        } catch (Exception | LinkageError e) {
            throw new CellJException(
                    ErrorCode.BAD_DEPLOYMENT,
                    "The constructor of " + definition.mainClass().getName() + " threw " + e,
                    e);
        }
    }

    /** Runs on the thread that brings the request. */
    @Override
    public <X extends Exception> Response fetch(Request request) {
        try (WorkerContext context = new WorkerContext(fabric, this, null)) {
            return fabric.invocations().run(classLoader(), () -> respond(worker, request, context));
        }
    }

    @Override
    public Env envOf(@Nullable Turns origin) {
        return bindings.envOf(origin);
    }

    @Override
    public StubType stubType(Type type) {
        StubType known = stubTypes.get(type);
        return known != null ? known : stubTypes.computeIfAbsent(type, _ -> new StubType(type, values));
    }

    @Override
    public CellClass cellClass(Class<? extends Cell> type) {
        return cellClasses.computeIfAbsent(type, _ -> new CellClass(type, this, values));
    }

    @Override
    public Destination export(Class<? extends Entrypoint> entrypoint, @Nullable Object props) {
        Parcel copy = values.pack(props);
        return (Call call, int callDepth, CompletableFuture<@Nullable Object> reply) ->
                serve(entrypoint.getName(), copy, call, callDepth, reply);
    }

    @Override
    public String toString() {
        return "Worker '" + definition.name() + "'";
    }

    ClassLoader classLoader() {
        return definition.classLoader();
    }

    /** Starts a call that came through a stub, to the named entrypoint or else to the main class. */
    void serve(
            @Nullable String entrypoint,
            Parcel props,
            Call call,
            int depth,
            CompletableFuture<@Nullable Object> reply) {
        fabric.invocations()
                .<@Nullable Object>start(
                        classLoader(), () -> Waits.atCallDepth(depth, () -> answer(entrypoint, props, call)), reply);
    }

    private Reply answer(@Nullable String entrypoint, Parcel props, Call call) {
        Exported exported = entrypoint == null ? null : exports.computeIfAbsent(entrypoint, this::findEntrypoint);
        try (WorkerContext context = new WorkerContext(fabric, this, props)) {
            Object target;
            try {
                target = exported == null ? worker : exported.constructor().newInstance(env, context);
                if (call instanceof Call.Fetch(Request request)) {
                    return new Reply.Responded(Bodies.send(respond(target, request, context), null));
                }
            } catch (Throwable e) {
                return Reply.Threw.of(e);
            }
            return (exported == null ? mainMethods : exported.methods()).dispatch(target, call, null);
        }
    }

    private Response respond(Object target, Request request, WorkerContext context) throws Exception {
        Response response = switch (target) {
            case Worker handler -> handler.fetch(request, env, context);
            case Fetcher handler -> handler.fetch(request);
            default -> Response.text("This entrypoint has no fetch handler.").withStatus(404);
        };
        return context.adopt(request, Objects.requireNonNull(response, "The Worker's fetch returned null"));
    }

    private Exported findEntrypoint(String className) {
        try {
            Class<? extends Entrypoint> type =
                    Class.forName(className, false, classLoader()).asSubclass(Entrypoint.class);
            return new Exported(
                    new Injection<>(type, List.of(Env.class, ExecutionContext.class)), new MethodTable(type, values));
        } catch (ClassNotFoundException | ClassCastException e) {
            throw new CellJException(
                    ErrorCode.UNKNOWN_BINDING, this + " has no class " + className + " that implements Entrypoint.", e);
        }
    }

    private record Exported(Injection<? extends Entrypoint> constructor, MethodTable methods) {}
}
