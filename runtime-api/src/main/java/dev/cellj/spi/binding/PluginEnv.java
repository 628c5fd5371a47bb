package dev.cellj.spi.binding;

import dev.cellj.spi.Host;
import java.time.Duration;

/** What the constructor of a plugin's reserved cell may take, beside its {@link dev.cellj.api.CellContext}. */
public interface PluginEnv extends PluginScope {
    /** Its ports block, so a cell uses them in {@code outsideTurn}. */
    Host host();

    /** Has this instance leave memory whenever it has been idle for that long. Call it once, from the constructor. */
    void evictWhenIdle(Duration idle);
}
