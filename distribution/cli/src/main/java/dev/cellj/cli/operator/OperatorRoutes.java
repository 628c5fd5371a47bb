package dev.cellj.cli.operator;

import dev.cellj.api.Body;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.TypeOf;
import dev.cellj.cli.operator.CellOperations.Address;
import dev.cellj.cli.operator.CellOperations.Entry;
import dev.cellj.cli.operator.CellOperations.Import;
import dev.cellj.cli.operator.CellOperations.Moment;
import dev.cellj.cli.operator.CellOperations.Page;
import dev.cellj.cli.operator.CellOperations.Query;
import dev.cellj.cli.operator.CellOperations.Restore;
import dev.cellj.core.route.NotHereException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;

/** The node's end of each {@link Route}. It throws {@link NotHereException} if the cell is another node's. */
record OperatorRoutes(CellOperations operations) implements Fetcher {
    @Override
    public Response fetch(Request request) {
        for (Route route : Route.values()) {
            if (request.method().equals("POST") && request.path().equals(route.path())) {
                return respond(route, request);
            }
        }
        return Response.status(404);
    }

    private Response respond(Route route, Request request) {
        try {
            return Response.of(perform(route, request));
        } catch (NotHereException e) {
            throw e;
        } catch (CellJException e) {
            return failure(e.code(), e.getMessage());
        } catch (IOException | UncheckedIOException e) {
            return failure(ErrorCode.UNAVAILABLE, "The node failed: " + e);
        }
    }

    private Body perform(Route route, Request request) throws IOException {
        return switch (route) {
            case LIST -> result(operations.list(argument(request, Page.class)));
            case FIND -> result(operations.find(argument(request, Address.class)));
            case SQL -> result(operations.sql(argument(request, Query.class)));
            case ALARMS -> result(operations.alarms(argument(request, Entry.class)));
            case BOOKMARK -> result(operations.bookmark(argument(request, Entry.class)));
            case BOOKMARK_AT -> result(operations.bookmarkAt(argument(request, Moment.class)));
            case RESTORE -> result(operations.restore(argument(request, Restore.class)));
            case DELETE -> {
                operations.delete(argument(request, Entry.class));
                yield Body.empty();
            }
            case EXPORT -> Body.of(operations.exportDatabase(argument(request, Entry.class)));
            case IMPORT -> {
                byte[] target = Base64.getDecoder()
                        .decode(request.headers().get(Route.ARGUMENT_HEADER).orElse(""));
                yield result(
                        operations
                                .importDatabase(Route.decode(target, TypeOf.of(Import.class)), request.body().stream())
                                .stream()
                                .toList());
            }
        };
    }

    private static <T> T argument(Request request, Class<T> type) {
        return Route.decode(request.body().bytes(), TypeOf.of(type));
    }

    private static Body result(Object value) {
        return Body.of(Route.encode(value));
    }

    static Response failure(ErrorCode code, String message) {
        return Response.of(result(new Route.Failure(code, message))).withStatus(Route.FAILED);
    }
}
