package dev.cellj.gate;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.spi.ForeignIo;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.DatagramPacket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.DatagramChannel;
import java.nio.channels.FileChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Base64;
import javax.net.ssl.SSLSocketFactory;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs under the agent, with a gate that refuses. Connections wait in the backlog of a server on loopback. */
class AgentTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private ServerSocket server;
    private SocketAddress address;

    @BeforeEach
    void listen() throws IOException {
        server = new ServerSocket(0, 8, LOOPBACK);
        address = server.getLocalSocketAddress();
    }

    @AfterEach
    void close() throws IOException {
        server.close();
    }

    @Test
    void aRefusedWriteSendsNothingAndLeavesTheSocketUsable() throws IOException {
        try (Socket socket = new Socket()) {
            assertGated(() -> socket.connect(address));
            socket.connect(address);
            assertGated(() -> socket.getOutputStream().write(1));
            assertGated(() -> socket.sendUrgentData(2));
            socket.getOutputStream().write(3);
            try (Socket peer = server.accept()) {
                assertThat(peer.getInputStream().read()).isEqualTo(3);
            }
        }
    }

    @Test
    void aSocketChannelIsGatedOnEveryPath(@TempDir Path folder) throws IOException {
        try (SocketChannel channel = SocketChannel.open();
                FileChannel file = FileChannel.open(Files.write(folder.resolve("file"), new byte[1]))) {
            assertGated(() -> channel.connect(address));
            assertGated(() -> channel.socket().connect(address));
            channel.connect(address);
            assertGated(() -> channel.write(oneByte()));
            assertGated(() -> channel.write(new ByteBuffer[] {oneByte()}));
            assertGated(() -> channel.socket().getOutputStream().write(1));
            assertGated(() -> channel.socket().sendUrgentData(1));
            assertGated(() -> file.transferTo(0, 1, channel));
        }
    }

    @Test
    void datagramsAreGated() throws IOException {
        try (DatagramChannel channel = DatagramChannel.open().bind(new InetSocketAddress(LOOPBACK, 0))) {
            SocketAddress itself = channel.getLocalAddress();
            assertGated(() -> channel.send(oneByte(), itself));
            assertGated(() -> channel.socket().send(new DatagramPacket(new byte[1], 1, itself)));
            channel.connect(itself);
            assertGated(() -> channel.write(oneByte()));
        }
    }

    @Test
    void anAsynchronousChannelIsGated() throws Exception {
        try (AsynchronousSocketChannel channel = AsynchronousSocketChannel.open()) {
            assertGated(() -> channel.connect(address).get());
            channel.connect(address).get();
            assertGated(() -> channel.write(oneByte()).get());
        }
    }

    @Test
    void aRefusalDoesNotBreakATlsSocket() throws IOException {
        try (Socket socket = SSLSocketFactory.getDefault().createSocket(LOOPBACK, server.getLocalPort())) {
            OutputStream out = socket.getOutputStream();
            assertGated(() -> out.write(1));
            assertThat(socket.isClosed()).isFalse();
        }
    }

    @Test
    void theHttpClientIsGatedOnTheCallersThread() {
        try (HttpClient client = HttpClient.newHttpClient()) {
            HttpRequest request = HttpRequest.newBuilder(uri("http")).build();
            assertGated(() -> client.send(request, BodyHandlers.discarding()));
            assertGated(
                    () -> client.sendAsync(request, BodyHandlers.discarding()).join());
        }
    }

    @Test
    void aWebSocketIsGatedOnTheCallersThread() throws Exception {
        try (HttpClient client = HttpClient.newHttpClient()) {
            WebSocket.Listener deaf = new WebSocket.Listener() {};
            assertGated(() ->
                    client.newWebSocketBuilder().buildAsync(uri("ws"), deaf).join());
            var opening = client.newWebSocketBuilder().buildAsync(uri("ws"), deaf);
            try (Socket peer = server.accept()) {
                upgrade(peer);
                WebSocket socket = opening.join();
                assertGated(() -> socket.sendText("a", true).join());
                assertGated(() -> socket.sendBinary(oneByte(), true).join());
                assertGated(() -> socket.sendPing(oneByte()).join());
                assertGated(() -> socket.sendPong(oneByte()).join());
                assertGated(() -> socket.sendClose(WebSocket.NORMAL_CLOSURE, "").join());
                socket.abort();
            }
        }
    }

    @Test
    void aClassThatLacksAnExpectedMethodIsRefused() {
        assertThatThrownBy(new Sender("sun.nio.ch.NioSocketImpl", "write", "transmit")::gated)
                .isInstanceOf(NoSuchMethodException.class)
                .hasMessage("sun.nio.ch.NioSocketImpl lacks [transmit]");
    }

    private static void assertGated(ThrowingCallable send) {
        Thread sender = Thread.currentThread();
        RuntimeException refusal = new IllegalStateException("The gate is shut.");
        ForeignIo.install(() -> {
            if (Thread.currentThread().equals(sender)) {
                throw refusal;
            }
        });
        try {
            assertThatThrownBy(send).isSameAs(refusal);
        } finally {
            ForeignIo.install(() -> {});
        }
    }

    private static void upgrade(Socket peer) throws Exception {
        String key = new BufferedReader(new InputStreamReader(peer.getInputStream(), US_ASCII))
                .lines()
                .filter(line -> line.startsWith("Sec-WebSocket-Key: "))
                .findFirst()
                .orElseThrow()
                .replaceFirst(".* ", "");
        byte[] accept = MessageDigest.getInstance("SHA-1")
                .digest((key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").getBytes(US_ASCII));
        String response = "HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: "
                + Base64.getEncoder().encodeToString(accept) + "\r\n\r\n";
        peer.getOutputStream().write(response.getBytes(US_ASCII));
    }

    private URI uri(String scheme) {
        return URI.create(scheme + "://localhost:" + server.getLocalPort());
    }

    private static ByteBuffer oneByte() {
        return ByteBuffer.allocate(1);
    }
}
