package dev.cellj.spi.binding;

import java.util.Map;

/**
 * The kind of extension that adds a key to manifests: the extension's name is the key, such as {@code worker_loaders}.
 */
public interface BindingProvider {
    /**
     * Makes the bindings that one deployment declares, by their names. There may be none, if the key only sets up
     * events. Calls to the Worker must wait until {@link DeployedWorker#whenServing}.
     *
     * @param declaration the key's value
     * @throws dev.cellj.api.CellJException to refuse the deployment, which leaves the version before it serving
     */
    Map<String, Binding> bind(Declaration declaration, DeployedWorker worker);
}
