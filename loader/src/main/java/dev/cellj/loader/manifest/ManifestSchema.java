package dev.cellj.loader.manifest;

import dev.cellj.loader.manifest.Manifest.CellBinding;
import dev.cellj.loader.manifest.Manifest.Migration;
import dev.cellj.loader.manifest.Manifest.Service;
import dev.cellj.spi.binding.Declaration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keys of a manifest and their rules. A new key is listed in {@link #KEYS} or {@link Declaration#allowOnly}. */
final class ManifestSchema {
    static final List<String> KEYS = List.of(
            "$schema",
            "name",
            "main",
            "compatibility_date",
            "compatibility_flags",
            "vars",
            "secrets",
            "routes",
            "durable_objects",
            "services",
            "migrations");

    /** A secret's name is also a file's and part of an environment variable's. */
    private final Set<String> bindingNames = new HashSet<>();

    private final Set<String> migrationTags = new HashSet<>();

    private ManifestSchema() {}

    static Manifest read(Document document) {
        return new ManifestSchema().manifest(document.root());
    }

    private Manifest manifest(Declaration root) {
        root.optional("$schema").ifPresent(Declaration::checkText);
        root.optional("compatibility_date").ifPresent(Declaration::checkText);
        root.items("compatibility_flags").forEach(Declaration::checkText);

        String name = workerName(root.required("name"));
        PluginKeys pluginKeys = new PluginKeys(root);
        String main = pluginKeys.folders().isEmpty() || root.optional("main").isPresent()
                ? root.required("main").text()
                : null;
        Map<String, @Nullable Object> vars =
                root.optional("vars").map(Declaration::object).orElseGet(Map::of);
        bindingNames.addAll(vars.keySet());
        List<CellBinding> cells =
                root.optional("durable_objects").map(this::cellBindings).orElse(List.of());
        return new Manifest(
                name,
                main,
                vars,
                cells,
                root.items("services").stream().map(this::service).toList(),
                root.items("migrations").stream().map(this::migration).toList(),
                root.optional("secrets").map(this::secrets).orElse(List.of()),
                root.optional("routes").isPresent()
                        ? root.items("routes").stream()
                                .map(ManifestSchema::route)
                                .toList()
                        : null,
                pluginKeys);
    }

    private static String workerName(Declaration name) {
        if (!Manifest.WORKER_NAME.matcher(name.text()).matches()) {
            throw name.error(
                    "is '" + name.text() + "', but must be 1 to 63 lowercase letters, digits and inner hyphens.");
        }
        return name.text();
    }

    private List<CellBinding> cellBindings(Declaration durableObjects) {
        durableObjects.allowOnly("bindings");
        return durableObjects.items("bindings").stream().map(this::cellBinding).toList();
    }

    private CellBinding cellBinding(Declaration binding) {
        binding.allowOnly("name", "class_name");
        return new CellBinding(
                unique(binding.required("name"), bindingNames, "var or binding"),
                binding.required("class_name").text());
    }

    private Service service(Declaration service) {
        service.allowOnly("binding", "service", "entrypoint", "props");
        return new Service(
                unique(service.required("binding"), bindingNames, "var or binding"),
                workerName(service.required("service")),
                service.optional("entrypoint").map(Declaration::text).orElse(null),
                service.optional("props").map(Declaration::object).orElse(null));
    }

    private List<String> secrets(Declaration secrets) {
        secrets.allowOnly("required");
        return secrets.items("required").stream().map(this::secret).toList();
    }

    private String secret(Declaration name) {
        if (!Manifest.SECRET_NAME.matcher(name.text()).matches()) {
            throw name.error(
                    "is '" + name.text() + "', but must be 1 to 128 letters, digits and _, not led by a digit.");
        }
        return unique(name, bindingNames, "var or binding");
    }

    private static Route route(Declaration route) {
        if (!(route.value() instanceof Map)) {
            return pattern(route, "");
        }
        route.allowOnly("pattern", "custom_domain", "zone_name", "zone_id");
        boolean wholeHost =
                route.optional("custom_domain").map(Declaration::flag).orElse(false);
        return pattern(route.required("pattern"), wholeHost ? "/*" : "");
    }

    private static Route pattern(Declaration pattern, String impliedPath) {
        return Route.parse(pattern.text() + impliedPath)
                .orElseThrow(() -> pattern.error("is '" + pattern.text()
                        + "', but must be a host and a path, such as example.com/* or */api/*. A * may only come"
                        + " first and last. There is no port or query, and a custom domain has no path."));
    }

    private Migration migration(Declaration migration) {
        migration.allowOnly("tag", "new_sqlite_classes", "renamed_classes", "deleted_classes");
        Map<String, String> renamed = new LinkedHashMap<>();
        for (Declaration rename : migration.items("renamed_classes")) {
            rename.allowOnly("from", "to");
            String to = simpleName(rename.required("to"));
            if (renamed.containsValue(to) || renamed.put(simpleName(rename.required("from")), to) != null) {
                throw rename.error("repeats a 'from' or a 'to' of this migration. Classes cannot be split or merged.");
            }
        }
        for (String deleted : simpleNames(migration, "deleted_classes")) {
            if (renamed.containsKey(deleted)) {
                throw migration.error("both renames and deletes the class " + deleted
                        + ". A rename keeps its cells and needs no deletion: remove one of the two.");
            }
        }
        return new Migration(
                unique(migration.required("tag"), migrationTags, "migration"),
                simpleNames(migration, "new_sqlite_classes"),
                renamed,
                simpleNames(migration, "deleted_classes"));
    }

    private static List<String> simpleNames(Declaration migration, String key) {
        return migration.items(key).stream().map(ManifestSchema::simpleName).toList();
    }

    private static String simpleName(Declaration className) {
        String name = className.text();
        return name.contains(".") ? name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1) : name;
    }

    private static String unique(Declaration name, Set<String> taken, String kind) {
        if (!taken.add(name.text())) {
            throw name.error("is '" + name.text() + "', which another " + kind + " already uses. Rename one.");
        }
        return name.text();
    }
}
