package dev.cellj.spi.binding;

import dev.cellj.api.Body;
import dev.cellj.api.Cell;
import dev.cellj.api.CellNamespace;
import java.io.InputStream;
import java.util.Map;

/** What a plugin's code can do wherever it runs: for a Worker, for a command, or in a cell of its own. */
public interface PluginScope {
    /**
     * The cells of one of the plugin's own classes. All Workers share them, and none can address them but through a
     * binding. They are stored as {@code __SimpleName}, so renaming the class strands its data, and a second class with
     * the same simple name is refused. A {@link dev.cellj.api.CellJException} that one of them throws reaches its caller
     * with its code.
     */
    <T> CellNamespace<T> cells(Class<? extends Cell> reserved, Class<T> stubType);

    /**
     * A body of content that no output gate holds back, so it must not show a cell's unproved writes. A cell that waits
     * for it gives up its turn. If it is dropped unread, the stream is closed.
     *
     * @param length in bytes, or -1
     */
    Body arriving(InputStream content, long length);

    Conversions conversions();

    /**
     * What this node's Workers now {@linkplain DeployedWorker#offer offer} of a kind, by name. There is none once the node is
     * stopping, or for a cell that is about to move, so that it can come to rest. Costs next to nothing.
     */
    <T> Map<String, T> offered(Class<T> kind);
}
