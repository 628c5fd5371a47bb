package dev.cellj.workflows;

import dev.cellj.api.CellId;
import dev.cellj.api.CellJException;
import dev.cellj.api.CellNamespace;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.binding.PluginScope;
import java.util.Optional;
import java.util.UUID;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;

/** One instance of one workflow. Making one checks the id, which often comes from a client. */
record Address(String workflow, String id) {
    static final Pattern NAME = Pattern.compile("\\w[\\w-]{0,99}");
    static final String NAME_RULE = "1 to 100 of A-Z, a-z, 0-9, _ and -, not led by -";

    Address {
        if (!NAME.matcher(id).matches()) {
            throw new CellJException(ErrorCode.BAD_REQUEST, "An instance's id must be " + NAME_RULE + ".");
        }
    }

    static Address withRandomId(String workflow, RandomGenerator random) {
        byte[] bytes = new byte[16];
        random.nextBytes(bytes);
        return new Address(workflow, UUID.nameUUIDFromBytes(bytes).toString());
    }

    static Address of(CellId cell) {
        String[] parts = cell.name().orElseThrow().split("/", 2);
        return new Address(parts[0], parts[1]);
    }

    static Index indexOf(String workflow, PluginScope scope) {
        return scope.cells(WorkflowIndexCell.class, Index.class).getByName(workflow);
    }

    Instance stub(PluginScope scope) {
        return scope.cells(WorkflowCell.class, Instance.class).getByName(cellName());
    }

    /** The stub, unless the instance does not exist. It makes no cell for an id that has none. */
    Optional<Instance> find(PluginScope scope) {
        return scope.cells(WorkflowCell.class, Instance.class).find(cellName()).filter(Instance::exists);
    }

    void erase(PluginScope scope) {
        CellNamespace<Instance> cells = scope.cells(WorkflowCell.class, Instance.class);
        cells.delete(cells.idFromName(cellName()));
    }

    CellJException unknown() {
        return new CellJException(
                ErrorCode.NO_SUCH_CELL, "The workflow '%s' has no instance '%s'.".formatted(workflow, id));
    }

    CellJException inUse() {
        return new CellJException(
                ErrorCode.ALREADY_EXISTS, "The workflow '%s' already has an instance '%s'.".formatted(workflow, id));
    }

    @Override
    public String toString() {
        return "Instance '" + id + "' of the workflow '" + workflow + "'";
    }

    private String cellName() {
        return workflow + "/" + id;
    }
}
