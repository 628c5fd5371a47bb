package dev.cellj.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.fixtures.Eventually;
import dev.cellj.spi.Unchecked;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example, and the commands of workflows and queues. */
class OrdersIT {
    private static final Path PROJECT = Launch.ROOT.resolve("examples/orders");
    private static final String ORDER = "{\"customer\": \"ada\", \"cents\": 1900}";

    @TempDir
    Path data;

    @Test
    void anApprovedOrderShipsAndARejectedOneIsRefunded() throws Exception {
        try (RunningNode node = Launch.dev(PROJECT, data).start();
                HttpClient client = HttpClient.newHttpClient()) {
            HttpRequest place = HttpRequest.newBuilder(node.address().resolve("/orders/a1"))
                    .version(HttpClient.Version.HTTP_1_1)
                    .PUT(BodyPublishers.ofString(ORDER))
                    .build();
            assertThat(client.send(place, BodyHandlers.discarding()).statusCode())
                    .isEqualTo(201);
            assertThat(client.send(place, BodyHandlers.discarding()).statusCode())
                    .isEqualTo(200);
            assertThat(cellj("workflow", "trigger", "order", ORDER.replace("1900", "700"), "--id", "a2"))
                    .isEqualTo("a2\n");
            awaitAccount(node, "\"chargedCents\":2600");

            assertThat(node.post("/orders/a1/decision", BodyPublishers.ofString("{\"approved\": true}"))
                            .statusCode())
                    .isEqualTo(202);
            cellj("workflow", "send-event", "order", "a2", "--type", "decision", "--payload", "{\"approved\": false}");

            awaitAccount(
                    node, "\"chargedCents\":1900", "Order a1 is on its way.", "Order a2 is cancelled and refunded.");
            assertThat(node.text("/orders/a1"))
                    .isEqualTo("{\"state\":\"COMPLETE\",\"output\":\"shipped\",\"error\":null}");
            assertThat(cellj("workflow", "describe", "order", "a2"))
                    .contains("The order was rejected.")
                    .containsPattern("refund +COMPENSATION +done");
            assertThat(cellj("workflow", "list", "order", "--status", "errored", "--json"))
                    .contains("\"a2\"")
                    .doesNotContain("\"a1\"");
            assertThat(cellj("queue", "info", "notices", "--json")).contains("\"ready\":0", "\"hasConsumer\":true");
        }
    }

    private static void awaitAccount(RunningNode node, String... parts) {
        Eventually.await(
                "the account has " + List.of(parts),
                () -> Stream.of(parts).allMatch(Unchecked.call(() -> node.text("/customers/ada"))::contains));
    }

    private String cellj(String... arguments) throws Exception {
        return Launch.cellj((Object[]) arguments).with("CELLJ_DATA", data).run().succeeded();
    }
}
