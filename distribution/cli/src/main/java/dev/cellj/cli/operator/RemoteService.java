package dev.cellj.cli.operator;

import dev.cellj.api.Body;
import dev.cellj.api.Headers;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.TypeOf;
import dev.cellj.spi.binding.Remote;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A plugin's operator service, as a command reaches it on a node. The node's end of each call is here too. */
record RemoteService(NodeLink link, String name) implements Remote {
    record Invocation(String service, String method, List<byte[]> arguments) {}

    record RequestHead(String service, String method, String url, List<Header> headers) {}

    record ResponseHead(int status, List<Header> headers) {}

    record Header(String name, String value) {}

    @Override
    public byte[] call(String method, List<byte[]> arguments) {
        InputStream invocation = new ByteArrayInputStream(Route.encode(new Invocation(name, method, arguments)));
        try (InputStream result = RemoteOperations.bodyOf(link.post(Route.CALL, Headers.of(), invocation))) {
            return result.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public <X extends Exception> Response fetch(Request request) {
        RequestHead head = new RequestHead(name, request.method(), request.url(), listed(request.headers()));
        try {
            Response answer = link.post(Route.FETCH, Route.header(head), request.body().stream());
            InputStream body = RemoteOperations.bodyOf(answer);
            ResponseHead outcome = Route.argumentIn(answer.headers(), ResponseHead.class);
            return Response.of(outcome.status, headersOf(outcome.headers), Body.of(body));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Response answerCall(Request request, CellOperations node) {
        Invocation call = Route.decode(request.body().bytes(), TypeOf.of(Invocation.class));
        return Response.of(Body.of(node.service(call.service).call(call.method, call.arguments)));
    }

    static Response answerFetch(Request request, CellOperations node) {
        RequestHead head = Route.argumentIn(request.headers(), RequestHead.class);
        Response response = node.service(head.service)
                .fetch(Request.of(head.method, head.url, headersOf(head.headers), request.body()));
        return Response.of(
                200, Route.header(new ResponseHead(response.status(), listed(response.headers()))), response.body());
    }

    private static List<Header> listed(Headers headers) {
        List<Header> all = new ArrayList<>();
        headers.forEach((name, value) -> all.add(new Header(name, value)));
        return all;
    }

    private static Headers headersOf(List<Header> listed) {
        return Headers.of(listed.stream()
                .flatMap(header -> Stream.of(header.name, header.value))
                .toArray(String[]::new));
    }
}
