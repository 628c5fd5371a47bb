package dev.cellj.core.wire;

import dev.cellj.spi.peer.Exchange;
import dev.cellj.spi.socket.Frame;
import java.io.IOException;

/** What both ends of an exchange do alike. */
final class Messages {
    private Messages() {}

    /** Sends the message; false if the exchange is over, which its receiving side hears of too. */
    static boolean offer(Exchange exchange, byte[] message) {
        try {
            exchange.send(message);
            return true;
        } catch (IOException over) {
            return false;
        }
    }

    static byte[] of(Frame frame) {
        return switch (frame) {
            case Frame.Data data ->
                Outgoing.of(data instanceof Frame.Text ? Tag.TEXT : Tag.BINARY, data.payload(), data.payload().length);
            case Frame.Close(int code, String reason) ->
                new Outgoing(Tag.CLOSE).integer(code).text(reason).toBytes();
        };
    }

    static Frame.Data dataOf(Incoming message) {
        return switch (message.tag()) {
            case TEXT -> new Frame.Text(message.copyOfRest());
            case BINARY -> new Frame.Binary(message.copyOfRest());
            default -> throw message.unexpected();
        };
    }
}
