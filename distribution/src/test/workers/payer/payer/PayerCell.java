package payer;

import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;
import dev.cellj.api.CellJException;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.stream.Stream;
import okhttp3.OkHttpClient;

/** Inserts a row, and then calls a bank through a client that knows nothing of CellJ. */
public final class PayerCell implements Cell {
    private static volatile Thread paying;

    private final HttpClient jdk =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final OkHttpClient okHttp = new OkHttpClient();
    private final CellContext ctx;

    public PayerCell(CellContext ctx) {
        this.ctx = ctx;
        ctx.storage().sql().exec("CREATE TABLE IF NOT EXISTS payments (client TEXT)");
    }

    static boolean waitsAtTheGate() {
        Thread thread = paying;
        return thread != null
                && thread.getState() != Thread.State.RUNNABLE
                && Stream.of(thread.getStackTrace())
                        .anyMatch(frame -> frame.getMethodName().equals("beforeSend"));
    }

    @Override
    @SuppressWarnings("unchecked") // The plain throws clause overrides a generic one.
    public Response fetch(Request request) throws Exception {
        String client = request.query("client").orElseThrow();
        URI bank = URI.create(request.query("bank").orElseThrow());
        paying = Thread.currentThread();
        try {
            return Response.text(
                    request.path().equals("/transaction")
                            ? ctx.storage().transaction(() -> pay(client, bank))
                            : pay(client, bank));
        } catch (CellJException e) {
            return Response.text(e.code().name());
        }
    }

    private String pay(String client, URI bank) throws Exception {
        ctx.storage().sql().exec("INSERT INTO payments VALUES (?)", client);
        return switch (client) {
            case "HttpClient" ->
                jdk.send(HttpRequest.newBuilder(bank).build(), BodyHandlers.ofString())
                        .body();
            case "HttpURLConnection" -> {
                try (var body = ((HttpURLConnection) bank.toURL().openConnection()).getInputStream()) {
                    yield new String(body.readAllBytes());
                }
            }
            case "OkHttp" ->
                okHttp.newCall(new okhttp3.Request.Builder().url(bank.toURL()).build())
                        .execute()
                        .body()
                        .string();
            default -> throw new IllegalArgumentException(client);
        };
    }
}
