package dev.cellj.loader.manifest;

import dev.cellj.loader.manifest.Manifest.CellBinding;
import dev.cellj.loader.manifest.Manifest.Migration;
import dev.cellj.loader.manifest.Manifest.Service;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The keys of a manifest and their rules. A new key is listed in {@link Node#allowOnly}, and read below it. */
final class ManifestSchema {
    private static final Pattern WORKER_NAME = Pattern.compile("[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?");

    private final Set<String> bindingNames = new HashSet<>();
    private final Set<String> migrationTags = new HashSet<>();

    private ManifestSchema() {}

    static Manifest read(Document document) {
        return new ManifestSchema().manifest(document.root());
    }

    private Manifest manifest(Node root) {
        root.allowOnly(
                "$schema",
                "name",
                "main",
                "compatibility_date",
                "compatibility_flags",
                "vars",
                "durable_objects",
                "services",
                "migrations");
        root.optional("$schema").ifPresent(Node::checkText);
        root.optional("compatibility_date").ifPresent(Node::checkText);
        root.items("compatibility_flags").forEach(Node::checkText);

        String name = workerName(root.required("name"));
        String main = root.required("main").text();
        Map<String, @Nullable Object> vars =
                root.optional("vars").map(Node::object).orElseGet(Map::of);
        bindingNames.addAll(vars.keySet());
        List<CellBinding> cells =
                root.optional("durable_objects").map(this::cellBindings).orElse(List.of());
        return new Manifest(
                name,
                main,
                vars,
                cells,
                root.items("services").stream().map(this::service).toList(),
                root.items("migrations").stream().map(this::migration).toList());
    }

    private static String workerName(Node name) {
        if (!WORKER_NAME.matcher(name.text()).matches()) {
            throw name.error(
                    "is '" + name.text() + "', but must be 1 to 63 lowercase letters, digits and inner hyphens.");
        }
        return name.text();
    }

    private List<CellBinding> cellBindings(Node durableObjects) {
        durableObjects.allowOnly("bindings");
        return durableObjects.items("bindings").stream().map(this::cellBinding).toList();
    }

    private CellBinding cellBinding(Node binding) {
        binding.allowOnly("name", "class_name");
        return new CellBinding(
                unique(binding.required("name"), bindingNames, "var or binding"),
                binding.required("class_name").text());
    }

    private Service service(Node service) {
        service.allowOnly("binding", "service", "entrypoint", "props");
        return new Service(
                unique(service.required("binding"), bindingNames, "var or binding"),
                workerName(service.required("service")),
                service.optional("entrypoint").map(Node::text).orElse(null),
                service.optional("props").map(Node::object).orElse(null));
    }

    private Migration migration(Node migration) {
        migration.allowOnly("tag", "new_sqlite_classes");
        return new Migration(
                unique(migration.required("tag"), migrationTags, "migration"),
                migration.items("new_sqlite_classes").stream().map(Node::text).toList());
    }

    private static String unique(Node name, Set<String> taken, String kind) {
        if (!taken.add(name.text())) {
            throw name.error("is '" + name.text() + "', which another " + kind + " already uses. Rename one.");
        }
        return name.text();
    }
}
