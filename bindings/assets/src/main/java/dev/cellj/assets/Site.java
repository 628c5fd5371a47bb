package dev.cellj.assets;

import dev.cellj.api.Headers;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.assets.Pages.Page;
import java.util.Optional;
import java.util.function.Function;

/** Decides what answers a request: a redirect, a file, a stand-in for a missing file, or the Worker. Immutable. */
final class Site {
    private final AssetsConfig config;
    private final Redirects redirects;
    private final HeaderRules headerRules;
    private final Pages pages;

    /** Who asks. */
    private enum Asker {
        /** A client of the public port, who gets no guarded file. */
        CLIENT,
        WORKER
    }

    Site(AssetsConfig config, AssetFolder folder) {
        this.config = config;
        redirects = folder.redirects();
        headerRules = folder.headerRules();
        pages = new Pages(config, folder);
    }

    /** The answer to a client; empty if that is for the Worker to give. */
    Optional<Response> beforeWorker(Request request) {
        if (!isRead(request)) {
            return Optional.empty();
        }
        String path = Urls.normalize(request.path());
        return config.workerFirst().takes(path) ? Optional.empty() : route(request, path, Asker.CLIENT);
    }

    /** The answer to the Worker's binding. */
    Response answer(Request request) {
        if (!isRead(request)) {
            return Response.status(405).withHeader("Allow", "GET, HEAD");
        }
        return route(request, Urls.normalize(request.path()), Asker.WORKER).orElseGet(() -> Response.status(404));
    }

    private Optional<Response> route(Request request, String path, Asker asker) {
        return switch (redirects.find(path).orElse(null)) {
            case RedirectRule.Elsewhere(int status, String location) ->
                Optional.of(redirect(request, status, location));
            case RedirectRule.InPlace(String target) ->
                lookUp(request, path, target, asker, page -> page.asset().answer(request, headers(page, path)));
            case null -> lookUp(request, path, path, asker, page -> atAddress(request, page));
        };
    }

    private Optional<Response> lookUp(
            Request request, String path, String target, Asker asker, Function<Page, Response> found) {
        Optional<Page> page = pages.at(target);
        if (page.isPresent()) {
            return page.filter(file -> mayHave(asker, file)).map(found);
        }
        if (asker == Asker.CLIENT && config.hasMain() && !isNavigation(request)) {
            return Optional.empty();
        }
        return pages.fallbackFor(target)
                .filter(fallback -> mayHave(asker, fallback))
                .map(fallback -> config.notFoundHandling() == NotFoundHandling.NOT_FOUND_PAGE
                        ? fallback.asset().whole(request, 404, headers(fallback, path))
                        : fallback.asset().answer(request, headers(fallback, path)));
    }

    /** Compares the path as it was sent, so that a Worker which does the same is not fooled by another spelling. */
    private static Response atAddress(Request request, Page page) {
        return request.path().equals(page.address())
                ? page.asset().answer(request, page.headers())
                : redirect(request, 307, page.address());
    }

    private Headers headers(Page page, String path) {
        return headerRules.apply(path, page.asset().headers());
    }

    private static Response redirect(Request request, int status, String location) {
        return Response.redirect(Urls.withQueryOf(request, location)).withStatus(status);
    }

    private static boolean mayHave(Asker asker, Page page) {
        return asker == Asker.WORKER || !page.guarded();
    }

    private static boolean isRead(Request request) {
        return request.method().equals("GET") || request.method().equals("HEAD");
    }

    private static boolean isNavigation(Request request) {
        return request.headers()
                .get("Sec-Fetch-Mode")
                .filter("navigate"::equals)
                .isPresent();
    }
}
