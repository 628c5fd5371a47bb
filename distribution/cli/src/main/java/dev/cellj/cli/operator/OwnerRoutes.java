package dev.cellj.cli.operator;

import static java.nio.file.StandardOpenOption.WRITE;

import dev.cellj.api.Body;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.core.route.NotHereException;
import dev.cellj.spi.peer.Transport;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Passes an operator's request on to the node that owns its cell, so that looking at a cell never moves it. */
record OwnerRoutes(OperatorRoutes routes, Transport transport, Path dataFolder) implements Fetcher {
    /** Has one mark for each time that the request was passed on. */
    private static final String HOPS_HEADER = "CellJ-Hops";

    private static final int HOP_LIMIT = 4;

    @Override
    public Response fetch(Request request) {
        if (Route.of(request).filter(Route::isForService).isPresent()) {
            return routes.fetch(request);
        }
        try {
            // The body, which may be a whole database, can be needed twice.
            Path body = Files.createTempFile(dataFolder, ".request", "");
            try {
                try (OutputStream out = Files.newOutputStream(body, WRITE)) {
                    request.body().stream().transferTo(out);
                }
                return hereOrAtOwner(request, body);
            } finally {
                Files.delete(body);
            }
        } catch (CellJException e) {
            return OperatorRoutes.failure(e.code(), e.getMessage());
        } catch (IOException e) {
            return OperatorRoutes.failure(ErrorCode.UNAVAILABLE, "The node failed: " + e);
        }
    }

    private Response hereOrAtOwner(Request request, Path body) throws IOException {
        try (InputStream in = Files.newInputStream(body)) {
            return routes.fetch(request.withBody(Body.of(in)));
        } catch (NotHereException elsewhere) {
            String hops = request.headers().get(HOPS_HEADER).orElse("");
            if (hops.length() >= HOP_LIMIT) {
                throw new CellJException(
                        ErrorCode.UNAVAILABLE, "The cell keeps moving, and nothing was done. Run the command again.");
            }
            try (InputStream in = Files.newInputStream(body)) {
                return new PeerLink(transport, elsewhere.peer())
                        .send(request.withHeader(HOPS_HEADER, hops + "+").withBody(Body.of(in)));
            }
        }
    }
}
