package dev.cellj.core.worker;

import dev.cellj.api.CellId;
import dev.cellj.api.CellNamespace;
import dev.cellj.core.call.StubType;
import dev.cellj.core.cell.CellAddress;
import dev.cellj.core.cell.CellClass;
import dev.cellj.core.cell.CellDirectory;
import dev.cellj.core.turn.Turns;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The cells of one class, as one caller sees them. */
final class Namespace<T> implements CellNamespace<T> {
    private final CellDirectory directory;
    private final CellClass cellClass;
    private final StubType stubType;
    private final RandomGenerator random;
    private final @Nullable Turns origin;

    Namespace(
            CellDirectory directory,
            CellClass cellClass,
            StubType stubType,
            RandomGenerator random,
            @Nullable Turns origin) {
        this.directory = directory;
        this.cellClass = cellClass;
        this.stubType = stubType;
        this.random = random;
        this.origin = origin;
    }

    @Override
    @SuppressWarnings("unchecked") // The stub type was made from T.
    public T get(CellId id) {
        return (T) stubType.newStub(
                new CellAddress(directory, cellClass, cellClass.ids().own(id)), origin);
    }

    @Override
    public CellId idFromName(String name) {
        return cellClass.ids().fromName(name);
    }

    @Override
    public CellId newUniqueId() {
        return cellClass.ids().random(random);
    }

    @Override
    public CellId idFromString(String hex) {
        return cellClass.ids().parse(hex);
    }
}
