package dev.cellj.benchmarks;

/** Which Worker a race runs, and on which server beside CellJ. */
enum Match {
    CELLS,
    /** A Jakarta REST resource, beside workerd's plain handler. */
    REST,
    STORAGE,
    /** Assets put a router in front of Miniflare's Worker, so it has them only here. */
    ASSETS,
    /** Queues and workflows. */
    FLOWS;

    Contender cellj(Setup setup) {
        return switch (this) {
            case CELLS -> setup.cellj();
            case FLOWS -> Contender.cellj("target/flows-worker");
            case REST -> Contender.cellj("target/rest-worker");
            case STORAGE, ASSETS -> Contender.cellj("target/storage-worker");
        };
    }

    Contender rival(Setup setup) {
        return switch (this) {
            case CELLS, REST -> setup.workerd();
            case FLOWS -> Contender.miniflare("--flows");
            case STORAGE -> Contender.miniflare();
            case ASSETS -> Contender.miniflare("--assets=" + AssetLoad.FOLDER);
        };
    }
}
