package dev.cellj.cli;

import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.spi.Extension;
import dev.cellj.spi.Host;
import dev.cellj.spi.PublicRoute;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Gives the plugins the requests below their prefix, and the Workers all others. */
final class PublicRoutes implements Fetcher {
    private static final String PREFIX = "/.well-known/cellj/plugins/";

    private final Map<String, PublicRoute> routes;
    private final Fetcher workers;

    PublicRoutes(List<Extension<PublicRoute>> routes, Host host, Fetcher workers) {
        this.routes = routes.stream()
                .collect(Collectors.toUnmodifiableMap(
                        Extension::name, route -> route.factory().apply(host)));
        this.workers = workers;
    }

    @Override
    public <X extends Exception> Response fetch(Request request) throws X {
        String path = request.path();
        if (!path.startsWith(PREFIX)) {
            return workers.<X>fetch(request);
        }
        String rest = path.substring(PREFIX.length());
        int slash = rest.indexOf('/');
        PublicRoute route = slash < 0 ? null : routes.get(rest.substring(0, slash));
        return route == null ? Response.status(404) : route.answer(rest.substring(slash), request);
    }
}
