package dev.cellj.cli;

import dev.cellj.core.CellRuntime;
import dev.cellj.core.Ports;
import dev.cellj.core.WorkerDefinition;
import dev.cellj.loader.WorkerBundle;
import dev.cellj.loader.plugin.Plugins;
import dev.cellj.outbound.Internet;
import dev.cellj.server.HttpFront;
import dev.cellj.server.HttpOptions;
import dev.cellj.spi.Host;
import dev.cellj.spi.json.InstalledJson;
import dev.cellj.spi.sql.OpenCellSql;
import dev.cellj.spi.storage.Durability;
import dev.cellj.values.Values;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;

/**
 * Puts a node together, and takes it apart in reverse order, also when a part fails to start.
 *
 * <p>Durability starts before anything else uses the data folder, because it holds the folder's lock. The port opens
 * last, so that a health check passes only on a node that can serve.
 *
 * @param workerLoader loads the Worker, and opens its packages to the given modules
 */
record Node(Host host, HttpOptions http, Function<Set<Module>, WorkerBundle> workerLoader) {
    private static final Set<Module> REFLECT_ON_WORKERS =
            Set.of(CellRuntime.class.getModule(), Values.class.getModule());

    /** Starts the node, and stops it when {@code whileServing} returns. */
    void run(WhileServing whileServing) throws InterruptedException {
        Values values = new Values();
        InstalledJson.install(values.json());
        CompletableFuture<WorkerBundle> loading = CompletableFuture.supplyAsync(
                () -> workerLoader.apply(REFLECT_ON_WORKERS),
                Thread.ofPlatform().name("cellj-load").daemon()::start);
        Thread.ofPlatform().name("cellj-preload").daemon().start(HttpFront::preload);
        try (var _ = CarrierGuard.start();
                Plugins plugins = Plugins.load(Path.of(System.getProperty("cellj.home"), "plugins"));
                Durability durability = start(plugins, Durability.class, "local");
                OpenCellSql sql = start(plugins, OpenCellSql.class, "sqlite");
                Internet internet = new Internet(host.settings());
                WorkerBundle worker = await(loading);
                CellRuntime runtime =
                        new CellRuntime(new Ports(sql, durability, internet, () -> 0 /* UNFINISHED */), host, values);
                HttpFront front = HttpFront.start(http, runtime.deploy(definitionOf(worker)))) {
            whileServing.run(worker.manifest().name(), front.port());
        }
    }

    private <T> T start(Plugins plugins, Class<T> kind, String name) {
        return plugins.extension(kind, name).factory().apply(host);
    }

    private static WorkerBundle await(CompletableFuture<WorkerBundle> loading) {
        try {
            return loading.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private static WorkerDefinition definitionOf(WorkerBundle worker) {
        return new WorkerDefinition(
                worker.manifest().name(),
                worker.classLoader(),
                worker.mainClass(),
                worker.cellClasses(),
                java.util.Map.of(), // UNFINISHED
                worker.manifest().vars());
    }

    @FunctionalInterface
    interface WhileServing {
        void run(String workerName, int port) throws InterruptedException;
    }
}
