package dev.cellj.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.spi.peer.Exchange;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Reads a connection's frames, on one thread that never waits for an exchange. Those of ended exchanges are skipped. */
final class FrameReader {
    private static final int BUFFER_BYTES = 64 << 10;

    private final DataInputStream in;
    private final Multiplexer multiplexer;
    private final ByteBuffer header = ByteBuffer.allocate(Frame.HEADER_BYTES);
    /** Openings travel in order, so at most one is incomplete. */
    private @Nullable Opening opening;

    FrameReader(InputStream in, Multiplexer multiplexer) {
        this.in = new DataInputStream(new BufferedInputStream(in, BUFFER_BYTES));
        this.multiplexer = multiplexer;
    }

    private record Opening(long id, String service, ByteBuffer content) {}

    void readFrame() throws IOException {
        in.readFully(header.clear().array());
        Frame frame = Frame.of(header.get());
        long id = header.getLong();
        int value = header.getInt();
        switch (frame) {
            case OPEN -> open(id, within(value, Exchange.MESSAGE_LIMIT_BYTES));
            case MESSAGE -> message(id, within(value, Exchange.MESSAGE_LIMIT_BYTES));
            case MORE -> piece(id, within(value, Frame.PIECE_BYTES));
            case CREDIT -> credit(id, value);
            case CLOSE -> end(id, new Closed.There());
            case REFUSE -> end(id, multiplexer.refused(Refusal.of(value)));
            case RESET -> end(id, multiplexer.overflow());
            case GO_AWAY -> multiplexer.onGoAway(id);
            case PING -> {}
        }
    }

    private void open(long id, int length) throws IOException {
        byte[] service = new byte[in.readUnsignedByte()];
        in.readFully(service);
        releaseOpening();
        if (multiplexer.unread().take(length)) {
            opening = new Opening(id, new String(service, UTF_8), ByteBuffer.allocate(length));
        } else {
            multiplexer.refuse(id, Refusal.BUSY);
        }
        piece(id, Math.min(length, Frame.PIECE_BYTES));
    }

    private void message(long id, int length) throws IOException {
        TcpExchange exchange = multiplexer.find(id);
        if (exchange != null && exchange.arriving() != null) {
            throw new ProtocolException("A message began inside another.");
        }
        if (exchange != null && !exchange.expect(length)) {
            var _ = exchange.reset();
        }
        piece(exchange, Math.min(length, Frame.PIECE_BYTES));
    }

    private void piece(long id, int length) throws IOException {
        Opening current = opening;
        if (current == null || current.id() != id) {
            piece(multiplexer.find(id), length);
        } else if (fill(current.content(), length)) {
            releaseOpening();
            multiplexer.take(id, current.service(), current.content().array());
        }
    }

    private void piece(@Nullable TcpExchange exchange, int length) throws IOException {
        ByteBuffer message = exchange == null ? null : exchange.arriving();
        if (exchange == null || message == null) {
            in.skipNBytes(length);
        } else if (fill(message, length)) {
            exchange.arrived();
        }
    }

    /** True if that made the message whole. */
    @SuppressWarnings("ByteBufferBackingArray") // Each was allocated for one message.
    private boolean fill(ByteBuffer message, int length) throws IOException {
        in.readFully(message.array(), message.position(), within(length, message.remaining()));
        return !message.position(message.position() + length).hasRemaining();
    }

    private void credit(long id, int bytes) {
        TcpExchange exchange = multiplexer.find(id);
        if (exchange != null) {
            exchange.credit(bytes);
        }
    }

    private void end(long id, IOException reason) {
        TcpExchange exchange = multiplexer.find(id);
        if (exchange != null) {
            exchange.end(reason);
        } else if (opening != null && opening.id() == id) {
            releaseOpening();
        }
    }

    private void releaseOpening() {
        if (opening != null) {
            multiplexer.unread().release(opening.content().capacity());
            opening = null;
        }
    }

    private static int within(int length, int limit) throws ProtocolException {
        if (length < 0 || length > limit) {
            throw new ProtocolException("A frame states " + length + " bytes, where " + limit + " are allowed.");
        }
        return length;
    }
}
