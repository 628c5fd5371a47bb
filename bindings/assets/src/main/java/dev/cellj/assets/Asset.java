package dev.cellj.assets;

import static java.lang.System.Logger.Level.WARNING;

import dev.cellj.api.Body;
import dev.cellj.api.Headers;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.web.ByteRange;
import dev.cellj.api.web.EntityTags;
import java.io.IOException;
import java.util.Optional;

/**
 * A file that can be served.
 *
 * @param path from the root of the site, in {@linkplain Urls normal form}
 * @param headers those that it has before any rule
 */
record Asset(String path, Content content, String sha256, String etag, Headers headers) {
    private static final System.Logger LOG = System.getLogger(Asset.class.getName());

    static Asset of(String path, Content content, String sha256) {
        String etag = '"' + sha256 + '"';
        Headers headers = Headers.of(
                "ETag", etag, "Cache-Control", "public, max-age=0, must-revalidate", "Accept-Ranges", "bytes");
        return new Asset(
                path,
                content,
                sha256,
                etag,
                ContentTypes.of(path)
                        .map(type -> headers.plus("Content-Type", type))
                        .orElse(headers));
    }

    /** The file, or as much of it as the request's conditions and range ask for. */
    Response answer(Request request, Headers ruled) {
        Headers asked = request.headers();
        if (asked.has("If-None-Match") && EntityTags.include(EntityTags.ifNoneMatch(asked), sha256)) {
            return Response.of(304, ruled, Body.empty());
        }
        Optional<ByteRange> range = isHead(request) ? Optional.empty() : ByteRange.requested(asked, etag);
        if (range.isEmpty()) {
            return whole(request, 200, ruled);
        }
        long size = content.size();
        return range.get()
                .within(size)
                .map(span -> withSlice(
                        span.describe(Response.of(200, ruled, Body.empty()), size), span.offset(), span.length()))
                .orElseGet(() -> ByteRange.unsatisfiable(size));
    }

    /** The file, whatever the request's conditions. */
    Response whole(Request request, int status, Headers ruled) {
        Response head = Response.of(status, ruled, Body.empty());
        return isHead(request)
                ? head.withHeader("Content-Length", Long.toString(content.size()))
                : withSlice(head, 0, content.size());
    }

    private Response withSlice(Response head, long offset, long length) {
        try {
            return head.withBody(Body.from(content.slice(offset, length)));
        } catch (IOException e) {
            LOG.log(WARNING, "The asset " + path + " cannot be read", e);
            return Response.text("The asset cannot be read.\n").withStatus(502);
        }
    }

    private static boolean isHead(Request request) {
        return request.method().equals("HEAD");
    }
}
