package dev.cellj.cli.operator;

import dev.cellj.api.Body;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Headers;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.core.route.PeerFetch;
import dev.cellj.spi.peer.Peer;
import dev.cellj.spi.peer.Transport;
import java.io.IOException;
import java.io.InputStream;

/** Reaches one node of a fleet over the transport, which admits only those who can read the bucket. */
record PeerLink(Transport transport, Peer node) implements NodeLink {
    static final String SERVICE = "operator";

    private static final String ORIGIN = "http://node";

    /** The first live node that answers. A lease can outlast its node. */
    static PeerLink toAnyNode(Bucket bucket) throws IOException {
        String trouble = "";
        for (Peer node : bucket.inspector().liveNodes()) {
            PeerLink link = new PeerLink(bucket.transport(), node);
            try {
                var _ = link.send(Request.get(ORIGIN + "/"));
                return link;
            } catch (CellJException e) {
                trouble = " " + e.getMessage();
            }
        }
        throw new CellJException(
                ErrorCode.UNAVAILABLE,
                "No node of the fleet answers, and its cells are reached only through one."
                        + " Start one with 'cellj serve --bucket'." + trouble);
    }

    @Override
    public Response post(Route route, Headers headers, InputStream body) {
        return send(Request.of("POST", ORIGIN + route.path(), headers, Body.of(body)));
    }

    Response send(Request request) {
        return PeerFetch.fetch(transport, node, SERVICE, request);
    }
}
