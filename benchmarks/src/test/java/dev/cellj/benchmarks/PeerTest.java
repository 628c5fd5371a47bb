package dev.cellj.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PeerTest {
    private static final String FIRST = "\u0081 aaaaaaacaaaaaaaaaaaaaaacaaaaaaaa";
    private static final String SECOND = "\u0081 aaaaaaacaaaaaaabaaaaaaacaaaaaaab";
    private static final String OF_ANOTHER_CELL = "\u0081 aaaaaaadaaaaaaaaaaaaaaadaaaaaaaa";

    @AutoClose
    private final SocketChannel client;

    @AutoClose
    private final SocketChannel server;

    private final List<Integer> received = new ArrayList<>();
    private final Peer peer;

    PeerTest() throws IOException {
        try (ServerSocketChannel listener =
                ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            client = SocketChannel.open(listener.getLocalAddress());
            server = listener.accept();
        }
        peer = new Peer(client, 2, received::add);
    }

    @Test
    void aMessageCountsOnlyOnceItIsWhole() throws IOException {
        deliver(FIRST + SECOND.substring(0, 9));
        assertThat(received).containsExactly(0);

        deliver(SECOND.substring(9));
        assertThat(received).containsExactly(0, 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {SECOND, FIRST + FIRST, OF_ANOTHER_CELL, "\u0088\u0000"})
    void aLostRepeatedOrStrayMessageOrACloseIsAnError(String frames) {
        assertThatIOException().isThrownBy(() -> deliver(frames)).withMessageContaining("was due");
    }

    @Test
    void aPingIsAnsweredAndNotCounted() throws IOException {
        deliver("\u0089\u0001x");

        assertThat(server.socket().getInputStream().readNBytes(7)).containsExactly(0x8A, 0x81, 0, 0, 0, 0, 'x');
        assertThat(received).isEmpty();
    }

    private void deliver(String frames) throws IOException {
        server.write(ISO_8859_1.encode(frames));
        peer.receive();
    }
}
