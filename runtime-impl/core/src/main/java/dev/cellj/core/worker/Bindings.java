package dev.cellj.core.worker;

import dev.cellj.api.Cell;
import dev.cellj.api.CellJException;
import dev.cellj.api.CellNamespace;
import dev.cellj.api.Env;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Fetcher;
import dev.cellj.api.TypeOf;
import dev.cellj.core.WorkerDefinition;
import dev.cellj.core.call.StubType;
import dev.cellj.core.cell.CellClass;
import dev.cellj.core.cell.CellDirectory;
import dev.cellj.core.cell.Platform;
import dev.cellj.core.turn.Turns;
import dev.cellj.values.Generics;
import dev.cellj.values.Parcel;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The vars and bindings of one deployment, from which it and each of its cells get an {@link Env}. */
final class Bindings {
    private final String script;
    private final Platform platform;
    private final CellDirectory directory;
    private final Map<String, CellClass> cells = new HashMap<>();
    private final Map<String, Parcel> vars = new HashMap<>();
    private final Map<Type, StubType> stubTypes = new ConcurrentHashMap<>();

    Bindings(WorkerDefinition worker, Platform platform, CellDirectory directory) {
        script = worker.name();
        this.platform = platform;
        this.directory = directory;
        worker.vars().forEach((name, value) -> vars.put(name, platform.values().pack(value)));
        Map<String, Class<? extends Cell>> bySimpleName = new HashMap<>();
        Map<Class<? extends Cell>, CellClass> checked = new HashMap<>();
        worker.cellBindings().forEach((binding, type) -> {
            Class<? extends Cell> namesake = bySimpleName.put(type.getSimpleName(), type);
            if (namesake != null && namesake != type) {
                throw new CellJException(
                        ErrorCode.BAD_DEPLOYMENT,
                        "Cells are stored by simple class name, so %s and %s would share their data. Rename one."
                                .formatted(namesake.getName(), type.getName()));
            }
            cells.put(
                    binding,
                    checked.computeIfAbsent(type, _ -> new CellClass(script, type, platform.values(), this::envOf)));
        });
    }

    /** The origin is the instance of a cell that will use it, or null for the Worker. */
    Env envOf(@Nullable Turns origin) {
        return new Env() {
            @Override
            public <T> CellNamespace<T> cells(String name, TypeOf<T> stubType) {
                return namespace(name, stubType.type(), origin);
            }

            @Override
            @SuppressWarnings("unchecked") // Each branch makes the type asked for.
            public <T> T get(String name, TypeOf<T> type) {
                if (Generics.erase(type.type()) != CellNamespace.class) {
                    return (T) variable(name, type.type());
                }
                Type stubType = type.type() instanceof ParameterizedType generic
                        ? generic.getActualTypeArguments()[0]
                        : Fetcher.class;
                return (T) namespace(name, stubType, origin);
            }

            @Override
            public boolean has(String name) {
                return vars.containsKey(name) || cells.containsKey(name);
            }
        };
    }

    private <T> CellNamespace<T> namespace(String name, Type stubType, @Nullable Turns origin) {
        CellClass cellClass = cells.get(name);
        if (cellClass == null) {
            throw unknown("cell binding", name, cells.keySet());
        }
        StubType stubs = stubTypes.computeIfAbsent(stubType, type -> new StubType(type, platform.values()));
        return new Namespace<>(directory, cellClass, stubs, platform.random(), origin);
    }

    private Object variable(String name, Type type) {
        Parcel var = vars.get(name);
        if (var == null) {
            throw unknown("var", name, vars.keySet());
        }
        Object value = var.open(type);
        if (value == null) {
            throw new CellJException(ErrorCode.VALUE_MISMATCH, "The var " + name + " is null. Read it as an Optional.");
        }
        return value;
    }

    private CellJException unknown(String kind, String name, Set<String> declared) {
        return new CellJException(
                ErrorCode.UNKNOWN_BINDING,
                "Worker '%s' uses the %s %s, which its manifest does not declare. Declared: %s."
                        .formatted(
                                script,
                                kind,
                                name,
                                declared.isEmpty() ? "none" : String.join(", ", new TreeSet<>(declared))));
    }
}
