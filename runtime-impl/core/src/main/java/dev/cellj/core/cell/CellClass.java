package dev.cellj.core.cell;

import dev.cellj.api.AlarmInfo;
import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;
import dev.cellj.api.Env;
import dev.cellj.core.call.MethodTable;
import dev.cellj.core.turn.Turns;
import dev.cellj.core.turn.Unchecked;
import dev.cellj.values.Values;
import java.util.List;

/** A cell class of one deployment, checked and ready to instantiate. */
public final class CellClass {
    private final Class<? extends Cell> type;
    private final Program program;
    private final Injection<? extends Cell> constructor;
    private final MethodTable methods;
    private final boolean handlesAlarms;

    /** Throws {@link dev.cellj.api.ErrorCode#BAD_DEPLOYMENT} if the class cannot be a cell. */
    public CellClass(Class<? extends Cell> type, Program program, Values values) {
        this.type = type;
        this.program = program;
        constructor = Injection.withoutPreDestroy(type, List.of(CellContext.class, Env.class));
        methods = new MethodTable(type, values);
        handlesAlarms =
                Unchecked.call(() -> type.getMethod("alarm", AlarmInfo.class)).getDeclaringClass() != Cell.class;
    }

    public Class<? extends Cell> type() {
        return type;
    }

    /** Throws if its constructor names a binding that it cannot have. */
    public void checkNames(Env env) {
        constructor.checkNames(env);
    }

    Program program() {
        return program;
    }

    MethodTable methods() {
        return methods;
    }

    boolean handlesAlarms() {
        return handlesAlarms;
    }

    Cell instantiate(CellContext context, Turns turns) {
        return constructor.newInstance(context, program.envOf(turns));
    }
}
