package dev.cellj.core.cell;

import dev.cellj.core.identity.IdScheme;

/** A namespace of cells. It outlives deployments: each new activation runs the class that is current. */
public final class CellKind {
    private final String script;
    private final IdScheme ids;
    private volatile CellClass current;

    CellKind(String script, CellClass first) {
        this.script = script;
        ids = new IdScheme(script, first.type().getSimpleName());
        current = first;
    }

    public IdScheme ids() {
        return ids;
    }

    public String script() {
        return script;
    }

    CellClass current() {
        return current;
    }

    void replace(CellClass next) {
        current = next;
    }
}
