package dev.cellj.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.fixtures.FakeEnd;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;

/** WebSockets to a server, framed by hand. Every test also checks that each socket ends exactly once. */
abstract class SocketRig extends ServerRig {
    /** With the key of the example in RFC 6455. */
    static final String HANDSHAKE = """
            GET / HTTP/1.1
            Host: h
            Upgrade: websocket
            Connection: keep-alive, Upgrade
            Sec-WebSocket-Version: 13
            Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==

            """;

    static final int LAST = 0x80;

    private final List<FakeEnd> ends = new ArrayList<>();
    private final Queue<FakeEnd> unclaimed = new ConcurrentLinkedQueue<>();

    @AfterEach
    @Override
    void stop() throws IOException {
        super.stop();
        assertThat(ends).allSatisfy(end -> assertThat(end.endings).hasSize(1));
    }

    /** Connects, without a handshake yet. */
    Peer approach() throws IOException {
        FakeEnd end = new FakeEnd();
        ends.add(end);
        unclaimed.add(end);
        Handler upgrade = _ -> unclaimed.remove().upgrade().withHeader("Sec-WebSocket-Protocol", "chat");
        return new Peer(front == null ? serve(upgrade) : connect(), end);
    }

    Peer open() throws IOException {
        Peer peer = approach();
        assertThat(peer.client().send(HANDSHAKE).head()).startsWith("HTTP/1.1 101");
        return peer;
    }

    static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }

    record Peer(Client client, FakeEnd end) {
        private static final byte[] MASK = {1, -2, 3, -4};

        Peer send(int firstByte, byte[] payload) throws IOException {
            return send(firstByte, payload.length, payload);
        }

        /** Sends a frame, or only its start if it announces more than it is given. */
        Peer send(int firstByte, long announced, byte[] payload) throws IOException {
            ByteBuffer frame = ByteBuffer.allocate(14 + payload.length).put((byte) firstByte);
            if (announced < 126) {
                frame.put((byte) (0x80 | announced));
            } else if (announced < 65_536) {
                frame.put((byte) 0xFE).putChar((char) announced);
            } else {
                frame.put((byte) 0xFF).putLong(announced);
            }
            frame.put(MASK);
            for (int i = 0; i < payload.length; i++) {
                frame.put((byte) (payload[i] ^ MASK[i % 4]));
            }
            client.socket().getOutputStream().write(frame.array(), 0, frame.position());
            return this;
        }

        /** The payload of the next frame, which must be of that kind. */
        byte[] expect(int opcode) throws IOException {
            DataInputStream in = new DataInputStream(client.socket().getInputStream());
            assertThat(in.readUnsignedByte()).isEqualTo(LAST | opcode);
            int length = in.readUnsignedByte();
            return in.readNBytes(length == 127 ? (int) in.readLong() : length == 126 ? in.readChar() : length);
        }

        int expectClose() throws IOException {
            return ByteBuffer.wrap(expect(Opcode.CLOSE)).getChar();
        }

        /** Returns once the server has read all that was sent. */
        void ping() throws IOException {
            assertThat(send(LAST | Opcode.PING, hex("2a")).expect(Opcode.PONG)).isEqualTo(hex("2a"));
        }
    }
}
