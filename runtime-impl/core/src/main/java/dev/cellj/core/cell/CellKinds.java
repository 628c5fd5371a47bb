package dev.cellj.core.cell;

import dev.cellj.core.identity.Identity;
import dev.cellj.spi.CellKey;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The namespaces of all Workers, so that a cell known only by its key can be woken. */
public final class CellKinds {
    /** By stored class name, then by script. */
    private final Map<String, Map<String, CellKind>> kinds = new ConcurrentHashMap<>();

    /** The namespace, which has no class until one is published. */
    public CellKind kindOf(String script, String storedAs) {
        return kinds.computeIfAbsent(storedAs, _ -> new ConcurrentHashMap<>())
                .computeIfAbsent(script, _ -> new CellKind(script, storedAs));
    }

    /** Gives the script's namespaces these classes, by stored name, from their next activation on, and its others none. */
    public void publish(String script, Map<String, CellClass> classes) {
        kinds.forEach((storedAs, byScript) -> {
            CellKind kind = byScript.get(script);
            if (kind != null) {
                kind.replace(classes.get(storedAs));
            }
        });
    }

    /** The namespaces of that stored name that have a class. */
    public List<CellKind> named(String storedAs) {
        return kinds.getOrDefault(storedAs, Map.of()).values().stream()
                .filter(kind -> kind.current() != null)
                .toList();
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
