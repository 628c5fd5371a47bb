package dev.cellj.cli.operator;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.TypeOf;
import dev.cellj.cli.operator.OperatorFile.Contact;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** A command's end of each {@link Route}. It checks before every request that the port is still the node's. */
public final class RemoteOperations implements CellOperations, AutoCloseable {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    /** The node has shorter limits of its own. This one is for a node that hangs. */
    private static final Duration ANSWER_TIMEOUT = Duration.ofMinutes(30);

    private final Path dataFolder;
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(CONNECT_TIMEOUT)
            .build();

    public RemoteOperations(Path dataFolder) {
        this.dataFolder = dataFolder;
    }

    /** Whether a node in another process takes operations for the folder. */
    public static boolean isOffered(Path dataFolder) throws IOException {
        return OperatorFile.read(dataFolder).isPresent();
    }

    @Override
    public List<Entry> list(Page page) throws IOException {
        return result(post(Route.LIST, page), new TypeOf<List<Entry>>() {});
    }

    @Override
    public Entry find(Address address) throws IOException {
        return result(post(Route.FIND, address), TypeOf.of(Entry.class));
    }

    @Override
    public Answer sql(Query query) throws IOException {
        return result(post(Route.SQL, query), TypeOf.of(Answer.class));
    }

    @Override
    public Alarms alarms(Entry cell) throws IOException {
        return result(post(Route.ALARMS, cell), TypeOf.of(Alarms.class));
    }

    @Override
    public String bookmark(Entry cell) throws IOException {
        return result(post(Route.BOOKMARK, cell), TypeOf.of(String.class));
    }

    @Override
    public String bookmarkAt(Moment moment) throws IOException {
        return result(post(Route.BOOKMARK_AT, moment), TypeOf.of(String.class));
    }

    @Override
    public String restore(Restore restore) throws IOException {
        return result(post(Route.RESTORE, restore), TypeOf.of(String.class));
    }

    @Override
    public void delete(Entry cell) throws IOException {
        post(Route.DELETE, cell).close();
    }

    @Override
    public InputStream exportDatabase(Entry cell) throws IOException {
        return post(Route.EXPORT, cell);
    }

    @Override
    public Optional<String> importDatabase(Import target, InputStream database) throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder()
                .header(Route.ARGUMENT_HEADER, Base64.getEncoder().encodeToString(Route.encode(target)))
                .POST(BodyPublishers.ofInputStream(() -> database));
        return result(send(Route.IMPORT, request), new TypeOf<List<String>>() {}).stream()
                .findFirst();
    }

    @Override
    public void close() {
        client.shutdownNow();
    }

    private InputStream post(Route route, Object argument) throws IOException {
        return send(route, HttpRequest.newBuilder().POST(BodyPublishers.ofByteArray(Route.encode(argument))));
    }

    private InputStream send(Route route, HttpRequest.Builder request) throws IOException {
        Contact node = OperatorFile.read(dataFolder)
                .orElseThrow(() -> new CellJException(
                        ErrorCode.UNAVAILABLE, "The node of " + dataFolder + " has stopped. Run the command again."));
        request.uri(node.address().resolve(route.path()))
                .header("Authorization", node.authorization())
                .timeout(ANSWER_TIMEOUT);
        HttpResponse<InputStream> response;
        try {
            response = client.send(request.build(), BodyHandlers.ofInputStream());
        } catch (IOException e) {
            throw unanswered(node, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw unanswered(node, e);
        }
        if (response.statusCode() == 200) {
            return response.body();
        }
        if (response.statusCode() == Route.FAILED) {
            Route.Failure failure = result(response.body(), TypeOf.of(Route.Failure.class));
            throw new CellJException(failure.code(), failure.message());
        }
        throw new CellJException(
                ErrorCode.REMOTE_ERROR,
                "The node at %s answered with status %d. See its log."
                        .formatted(node.address(), response.statusCode()));
    }

    private static CellJException unanswered(Contact node, Exception cause) {
        return new CellJException(
                ErrorCode.FETCH_FAILED,
                "The node at %s did not answer (%s). A change may or may not have been made."
                        .formatted(node.address(), cause),
                cause);
    }

    private static <T> T result(InputStream body, TypeOf<T> type) throws IOException {
        try (body) {
            return Route.decode(body.readAllBytes(), type);
        }
    }
}
