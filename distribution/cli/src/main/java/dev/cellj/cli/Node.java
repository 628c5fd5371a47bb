package dev.cellj.cli;

import dev.cellj.api.Fetcher;
import dev.cellj.cli.operator.OperatorListener;
import dev.cellj.core.CellRuntime;
import dev.cellj.core.Ports;
import dev.cellj.core.ServiceBinding;
import dev.cellj.core.WorkerDefinition;
import dev.cellj.loader.WorkerBundle;
import dev.cellj.loader.WorkerGroup;
import dev.cellj.loader.manifest.Manifest.Service;
import dev.cellj.loader.plugin.Plugins;
import dev.cellj.outbound.Internet;
import dev.cellj.server.HttpFront;
import dev.cellj.server.HttpOptions;
import dev.cellj.spi.Host;
import dev.cellj.spi.MemoryGauge;
import dev.cellj.spi.json.InstalledJson;
import dev.cellj.spi.sql.OpenCellSql;
import dev.cellj.spi.storage.Durability;
import dev.cellj.values.Values;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Puts a node together, and takes it apart in reverse order, also when a part fails to start.
 *
 * <p>Durability starts before anything else uses the data folder, because it holds the folder's lock. The port opens
 * last, so that a health check passes only on a node that can serve.
 *
 * @param workerLoader loads the Workers, and opens their packages to the given modules
 */
record Node(Host host, HttpOptions http, Function<Set<Module>, WorkerGroup> workerLoader) {
    private static final Set<Module> REFLECT_ON_WORKERS =
            Set.of(CellRuntime.class.getModule(), Values.class.getModule());

    /** Starts the node, and stops it when {@code whileServing} returns. */
    void run(WhileServing whileServing) throws InterruptedException {
        MemoryGauge memory = new MemoryPressure(
                new ProcessMemory(host.settings()),
                host.time(),
                Thread.ofPlatform().name("cellj-reclaim").daemon()::start);
        Values values = new Values();
        InstalledJson.install(values.json());
        CompletableFuture<WorkerGroup> loading = CompletableFuture.supplyAsync(
                () -> workerLoader.apply(REFLECT_ON_WORKERS),
                Thread.ofPlatform().name("cellj-load").daemon()::start);
        Thread.ofPlatform().name("cellj-preload").daemon().start(HttpFront::preload);
        try (var _ = CarrierGuard.start();
                Plugins plugins = OwnInstallation.plugins();
                Durability durability = start(plugins, Durability.class, "local");
                OpenCellSql sql = start(plugins, OpenCellSql.class, "sqlite");
                Internet internet = new Internet(host.settings(), host.time());
                WorkerGroup workers = await(loading);
                CellRuntime runtime = new CellRuntime(new Ports(sql, durability, internet, memory), host, values);
                HttpFront front = HttpFront.start(http, deploy(workers, runtime));
                var _ = new OperatorListener(runtime.admin(), host)) {
            whileServing.run(workers.front().manifest().name(), front.port());
        }
    }

    private <T> T start(Plugins plugins, Class<T> kind, String name) {
        return plugins.extension(kind, name).factory().apply(host);
    }

    private static WorkerGroup await(CompletableFuture<WorkerGroup> loading) {
        try {
            return loading.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Returns the Worker that takes the public port. */
    private static Fetcher deploy(WorkerGroup workers, CellRuntime runtime) {
        workers.services().forEach(service -> runtime.deploy(definitionOf(service)));
        return runtime.deploy(definitionOf(workers.front()));
    }

    private static WorkerDefinition definitionOf(WorkerBundle worker) {
        return new WorkerDefinition(
                worker.manifest().name(),
                worker.classLoader(),
                worker.mainClass(),
                worker.cellClasses(),
                worker.manifest().services().stream().collect(Collectors.toMap(Service::binding, Node::bindingOf)),
                worker.manifest().vars());
    }

    private static ServiceBinding bindingOf(Service service) {
        return new ServiceBinding(service.worker(), service.entrypoint(), service.props());
    }

    @FunctionalInterface
    interface WhileServing {
        void run(String workerName, int port) throws InterruptedException;
    }
}
