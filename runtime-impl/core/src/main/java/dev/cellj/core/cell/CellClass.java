package dev.cellj.core.cell;

import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;
import dev.cellj.api.CellJException;
import dev.cellj.api.Env;
import dev.cellj.api.ErrorCode;
import dev.cellj.core.call.MethodTable;
import dev.cellj.core.identity.IdScheme;
import dev.cellj.core.turn.Turns;
import dev.cellj.values.Values;
import java.util.List;
import java.util.function.Function;

/** A cell class of one deployment, checked and ready to instantiate. */
public final class CellClass {
    private static final String STORABLE_NAME = "[A-Za-z0-9_$]{1,190}";

    private final Class<? extends Cell> type;
    private final Injection<? extends Cell> constructor;
    private final MethodTable methods;
    private final IdScheme ids;
    private final Function<Turns, Env> envOfInstance;

    /** Throws {@link ErrorCode#BAD_DEPLOYMENT} if the class cannot be a cell. */
    public CellClass(String script, Class<? extends Cell> type, Values values, Function<Turns, Env> envOfInstance) {
        if (!type.getSimpleName().matches(STORABLE_NAME)) {
            throw new CellJException(
                    ErrorCode.BAD_DEPLOYMENT,
                    "The name of the cell class " + type.getName()
                            + " becomes a folder's, so it must be at most 190 ASCII letters, digits, _ and $.");
        }
        this.type = type;
        this.envOfInstance = envOfInstance;
        constructor = new Injection<>(type, List.of(CellContext.class, Env.class));
        methods = new MethodTable(type, values);
        ids = new IdScheme(script, type.getSimpleName());
    }

    public IdScheme ids() {
        return ids;
    }

    public String name() {
        return type.getSimpleName();
    }

    ClassLoader classLoader() {
        return type.getClassLoader();
    }

    MethodTable methods() {
        return methods;
    }

    Cell instantiate(CellContext context, Turns turns) {
        return constructor.newInstance(context, envOfInstance.apply(turns));
    }
}
