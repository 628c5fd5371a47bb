package dev.cellj.core.cell;

import dev.cellj.core.identity.Identity;
import dev.cellj.spi.CellKey;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The namespaces of all deployed Workers, so that a cell known only by its key can be woken. */
public final class CellKinds {
    /** By simple class name, then by script. */
    private final Map<String, Map<String, CellKind>> kinds = new ConcurrentHashMap<>();

    /** The class's namespace, which runs this class from now on. */
    public CellKind publish(String script, CellClass cellClass) {
        CellKind kind = kinds.computeIfAbsent(cellClass.type().getSimpleName(), _ -> new ConcurrentHashMap<>())
                .computeIfAbsent(script, _ -> new CellKind(script, cellClass));
        kind.replace(cellClass);
        return kind;
    }

    /** The namespaces of that simple class name. */
    public List<CellKind> named(String className) {
        return List.copyOf(kinds.getOrDefault(className, Map.of()).values());
    }

    /** A key does not name its script, but only one script's namespace can have made its id. */
    Optional<CellAddress> addressOf(CellKey key, CellDirectory directory) {
        Identity id = Identity.of(key);
        return named(Identity.classOf(key)).stream()
                .filter(kind -> kind.ids().made(id))
                .findAny()
                .map(kind -> new CellAddress(directory, kind, kind.ids().own(id)));
    }
}
