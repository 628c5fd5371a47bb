package dev.cellj.core.worker;

import dev.cellj.api.CellJException;
import dev.cellj.api.CellNamespace;
import dev.cellj.api.Env;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Fetcher;
import dev.cellj.api.TypeOf;
import dev.cellj.core.WorkerDefinition;
import dev.cellj.core.call.Destination;
import dev.cellj.core.cell.CellClass;
import dev.cellj.core.cell.CellKind;
import dev.cellj.core.turn.Turns;
import dev.cellj.spi.binding.Binding;
import dev.cellj.values.Generics;
import dev.cellj.values.Parcel;
import dev.cellj.values.Values;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The vars and bindings of one deployment, from which it and each of its cells get an {@link Env}. */
final class Bindings {
    private static final String STORABLE_NAME = "(?!__)[A-Za-z0-9_$]{1,190}";

    private final String script;
    private final Fabric fabric;
    private final Deployment program;
    private final Map<String, Binding> provided = new HashMap<>();
    private final Map<String, Parcel> vars = new HashMap<>();
    private final Map<String, Destination> services = new HashMap<>();
    /** By the name that they are stored under. */
    private final Map<String, CellClass> cellClasses = new HashMap<>();

    private final Map<String, CellKind> cells = new HashMap<>();

    /** Checks the cell classes, and changes nothing on the node. */
    Bindings(WorkerDefinition worker, Fabric fabric, Deployment program) {
        script = worker.name();
        this.fabric = fabric;
        this.program = program;
        Values values = fabric.platform().values();
        worker.vars().forEach((name, value) -> vars.put(name, values.pack(value)));
        worker.services()
                .forEach((name, service) -> services.put(
                        name,
                        new ServiceAddress(
                                fabric, service.worker(), service.entrypoint(), values.pack(service.props()))));
        worker.cellBindings().forEach((name, type) -> {
            String storedAs = worker.storedAs().getOrDefault(type.getSimpleName(), type.getSimpleName());
            checkStorable(type, storedAs);
            cellClasses.put(storedAs, program.cellClass(type));
            cells.put(name, fabric.directory().kinds().kindOf(script, storedAs));
        });
        for (WorkerDefinition.PluginKey declared : worker.pluginKeys()) {
            declared.provider().bind(declared.value(), program).forEach((name, binding) -> {
                if (declares(name)) {
                    throw new CellJException(
                            ErrorCode.BAD_MANIFEST, "Worker '" + script + "' has two bindings called " + name + ".");
                }
                provided.put(name, binding);
            });
        }
    }

    /** Makes these classes the ones that their cells run from their next activation on. */
    void publishCells() {
        fabric.directory().kinds().publish(script, cellClasses);
    }

    private boolean declares(String name) {
        return vars.containsKey(name)
                || services.containsKey(name)
                || cells.containsKey(name)
                || provided.containsKey(name);
    }

    Env envOf(@Nullable Turns origin) {
        return new Env() {
            @Override
            public <T> CellNamespace<T> cells(String name, TypeOf<T> stubType) {
                return namespace(name, stubType.type(), origin);
            }

            @Override
            @SuppressWarnings("unchecked") // The value is made for the type asked for.
            public <T> T get(String name, TypeOf<T> type) {
                return (T) valueOf(name, type.type(), origin);
            }

            @Override
            public boolean has(String name) {
                return declares(name);
            }
        };
    }

    private Object valueOf(String name, Type type, @Nullable Turns origin) {
        if (Generics.erase(type) == CellNamespace.class) {
            return namespace(
                    name,
                    type instanceof ParameterizedType generic ? generic.getActualTypeArguments()[0] : Fetcher.class,
                    origin);
        }
        if (type instanceof ParameterizedType generic
                && generic.getRawType() == Optional.class
                && !vars.containsKey(name)) {
            return Optional.of(valueOf(name, generic.getActualTypeArguments()[0], origin));
        }
        Destination service = services.get(name);
        if (service != null) {
            return program.stubType(type).newStub(service, origin);
        }
        Binding binding = provided.get(name);
        if (binding != null) {
            return new BindingCaller(fabric, program, type, origin).open(binding);
        }
        Parcel var = vars.get(name);
        if (var == null) {
            throw unknown(
                    "var or binding",
                    name,
                    Stream.of(vars, services, provided).flatMap(each -> each.keySet().stream()));
        }
        Object value = var.open(type);
        if (value == null) {
            throw new CellJException(ErrorCode.VALUE_MISMATCH, "The var " + name + " is null. Read it as an Optional.");
        }
        return value;
    }

    private <T> CellNamespace<T> namespace(String name, Type stubType, @Nullable Turns origin) {
        CellKind kind = cells.get(name);
        if (kind == null) {
            throw unknown("cell binding", name, cells.keySet().stream());
        }
        return new Namespace<>(fabric.directory(), fabric.platform(), kind, program.stubType(stubType), origin);
    }

    private void checkStorable(Class<?> type, String storedAs) {
        if (!storedAs.matches(STORABLE_NAME)) {
            throw new CellJException(
                    ErrorCode.BAD_DEPLOYMENT,
                    "The name of the cell class " + type.getName()
                            + " becomes a folder's, so it must be at most 190 ASCII letters, digits, _ and $, not led by __.");
        }
        CellClass other = cellClasses.get(storedAs);
        if (other != null && other.type() != type) {
            throw new CellJException(
                    ErrorCode.BAD_DEPLOYMENT,
                    "Cells are stored by simple class name, so %s and %s would share their data. Rename one."
                            .formatted(other.type().getName(), type.getName()));
        }
    }

    private CellJException unknown(String kind, String name, Stream<String> declared) {
        String names = String.join(", ", new TreeSet<>(declared.toList()));
        return new CellJException(
                ErrorCode.UNKNOWN_BINDING,
                "Worker '%s' uses the %s %s, which its manifest does not declare. Declared: %s."
                        .formatted(script, kind, name, names.isEmpty() ? "none" : names));
    }
}
