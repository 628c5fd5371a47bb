package dev.cellj.benchmarks;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.function.IntConsumer;

/**
 * The client's end of one WebSocket. It knows only short, whole frames, so that it costs far less than a server does.
 * Anything but a ping or its cell's next {@link Message} is an error.
 */
final class Peer {
    private static final byte TEXT = (byte) 0x81;
    private static final byte PING = (byte) 0x89;
    private static final byte PONG = (byte) 0x8A;
    private static final int MASKED = 0x80;
    private static final int MASK = 0x1D2C3B4A;
    private static final int HEADER_BYTES = 2;
    private static final int MAX_PAYLOAD_BYTES = 125;
    private static final int BUFFER_BYTES = 512;
    private static final int MAX_HEAD_BYTES = 4096;

    private final ByteChannel channel;
    private final int cell;
    private final IntConsumer onMessage;
    private final ByteBuffer in = ByteBuffer.allocateDirect(BUFFER_BYTES);
    private final ByteBuffer out = ByteBuffer.allocateDirect(BUFFER_BYTES);
    private int received;

    /** The listener is given each message's number. */
    Peer(ByteChannel channel, int cell, IntConsumer onMessage) {
        this.channel = channel;
        this.cell = cell;
        this.onMessage = onMessage;
    }

    /** Connects the channel and upgrades it. No frame may follow the answer unasked. */
    static void handshake(SocketChannel channel, URI server, String path, Duration timeout) throws IOException {
        channel.socket().setTcpNoDelay(true);
        channel.socket().setSoTimeout((int) timeout.toMillis());
        channel.socket().connect(new InetSocketAddress(server.getHost(), server.getPort()), (int) timeout.toMillis());
        channel.write(US_ASCII.encode("""
                GET %s HTTP/1.1\r
                Host: %s\r
                Connection: Upgrade\r
                Upgrade: websocket\r
                Sec-WebSocket-Version: 13\r
                Sec-WebSocket-Key: AAECAwQFBgcICQoLDA0ODw==\r
                \r
                """.formatted(path, server.getAuthority())));
        byte[] bytes = new byte[MAX_HEAD_BYTES];
        String head = "";
        while (!head.contains("\r\n\r\n")) {
            int count = channel.socket().getInputStream().read(bytes, 0, MAX_HEAD_BYTES - head.length());
            if (count <= 0) {
                break;
            }
            head += new String(bytes, 0, count, US_ASCII);
        }
        if (!head.startsWith("HTTP/1.1 101") || !head.endsWith("\r\n\r\n")) {
            throw new IOException(path + " was not upgraded: " + head.strip());
        }
    }

    void send(int sequence) throws IOException {
        out.clear().put(TEXT).put((byte) (MASKED | Message.BYTES)).putInt(MASK);
        Message.write(out, cell, sequence, ((long) MASK << Integer.SIZE) | MASK);
        flush();
    }

    /** Reads once, and handles the frames that are then complete. */
    void receive() throws IOException {
        if (channel.read(in) < 0) {
            throw new EOFException("The server dropped a socket.");
        }
        in.flip();
        while (in.remaining() >= HEADER_BYTES) {
            byte kind = in.get(in.position());
            int length = Byte.toUnsignedInt(in.get(in.position() + 1));
            if (length > MAX_PAYLOAD_BYTES) {
                throw new IOException("The server sent a long or masked frame.");
            }
            if (in.remaining() < HEADER_BYTES + length) {
                break;
            }
            int payload = in.position() + HEADER_BYTES;
            handle(kind, payload, length);
            in.position(payload + length);
        }
        in.compact();
    }

    private void handle(byte kind, int payload, int length) throws IOException {
        if (kind == TEXT && length == Message.BYTES && Message.isAt(in, payload, cell, received)) {
            onMessage.accept(received++);
        } else if (kind == PING) {
            // A mask of zero leaves the payload as it is.
            out.clear().put(PONG).put((byte) (MASKED | length)).putInt(0).put(in.slice(payload, length));
            flush();
        } else {
            throw new IOException("Message %d of cell %d was due, but frame 0x%02x came, with '%s'."
                    .formatted(received, cell, kind, US_ASCII.decode(in.slice(payload, length))));
        }
    }

    private void flush() throws IOException {
        channel.write(out.flip());
        if (out.hasRemaining()) {
            throw new IOException("The server has stopped reading a socket.");
        }
    }
}
