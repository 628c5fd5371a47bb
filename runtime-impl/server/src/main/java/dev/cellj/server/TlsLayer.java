package dev.cellj.server;

import io.helidon.common.buffers.BufferData;
import io.helidon.common.buffers.DataReader;
import io.helidon.common.socket.HelidonSocket;
import io.helidon.webserver.CloseConnectionException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/**
 * TLS on a client's socket. One thread may read while another writes. The handshake happens within the first read, and
 * so under its deadline, and to close the socket beneath never blocks. Helidon's own TLS gives neither: its handshake
 * has no deadline as a whole, and its close waits for a stalled write.
 */
final class TlsLayer {
    private static final System.Logger LOG = System.getLogger(TlsLayer.class.getName());
    private static final byte[] NOTHING = {};
    /** The most plaintext in one record. */
    private static final int RECORD_BYTES = 16 << 10;

    private final SSLEngine engine;
    private final HelidonSocket socket;
    private final DataReader records;

    // The reader's own.
    private ByteBuffer received = ByteBuffer.wrap(NOTHING);
    private boolean hasRead;

    TlsLayer(SSLContext context, HelidonSocket socket, DataReader records) {
        this.engine = context.createSSLEngine();
        this.socket = socket;
        this.records = records;
        engine.setUseClientMode(false);
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setProtocols(new String[] {"TLSv1.3", "TLSv1.2"});
        parameters.setApplicationProtocols(new String[] {"http/1.1", "http/1.0"});
        engine.setSSLParameters(parameters);
    }

    /** At least one byte, or null at the end. Fails as a {@link DataReader} does. */
    byte @Nullable [] read() {
        try {
            while (true) {
                byte[] plain = new byte[received.remaining()];
                SSLEngineResult result = engine.unwrap(received, ByteBuffer.wrap(plain));
                switch (result.getStatus()) {
                    case OK -> advanceHandshake();
                    // A whole record's plaintext always fits, so either means that the record is incomplete.
                    case BUFFER_UNDERFLOW, BUFFER_OVERFLOW -> receiveMore();
                    case CLOSED -> {
                        return null;
                    }
                }
                if (result.bytesProduced() > 0) {
                    hasRead = true;
                    return Arrays.copyOf(plain, result.bytesProduced());
                }
            }
        } catch (SSLException | UncheckedIOException e) {
            finish();
            throw new CloseConnectionException("TLS failed", e);
        }
    }

    /** One write to the socket. With no bytes, it sends what the protocol itself has to say. */
    synchronized void write(byte[] bytes, int offset, int length) throws SSLException {
        ByteBuffer plain = ByteBuffer.wrap(bytes, offset, length);
        // The engine wants room for a whole record, however little it has to write.
        int packetBytes = engine.getSession().getPacketBufferSize();
        ByteBuffer sealed = ByteBuffer.allocate((length / RECORD_BYTES + 1) * packetBytes);
        while (plain.hasRemaining() || engine.getHandshakeStatus() == HandshakeStatus.NEED_WRAP) {
            if (sealed.remaining() < packetBytes) {
                flush(sealed);
            }
            if (engine.wrap(plain, sealed).bytesProduced() == 0) {
                break;
            }
        }
        flush(sealed);
        if (plain.hasRemaining()) {
            throw new SSLException("The client has closed its TLS session.");
        }
    }

    /** Tells the client that nothing was cut off or, after a failure, what went wrong. */
    void finish() {
        try {
            engine.closeOutbound();
            write(NOTHING, 0, 0);
        } catch (SSLException | UncheckedIOException e) {
            LOG.log(System.Logger.Level.TRACE, "A closing connection broke", e);
        }
    }

    private void advanceHandshake() throws SSLException {
        while (true) {
            switch (engine.getHandshakeStatus()) {
                case NEED_TASK -> {
                    if (hasRead) {
                        throw new SSLException("A client may not renegotiate.");
                    }
                    engine.getDelegatedTask().run();
                }
                case NEED_WRAP -> write(NOTHING, 0, 0);
                default -> {
                    return;
                }
            }
        }
    }

    private void receiveMore() {
        records.ensureAvailable();
        byte[] more = records.readBytes(records.available());
        received = ByteBuffer.allocate(received.remaining() + more.length)
                .put(received)
                .put(more)
                .flip();
    }

    @SuppressWarnings("ByteBufferBackingArray") // It was allocated whole.
    private void flush(ByteBuffer sealed) {
        if (sealed.position() > 0) {
            socket.write(BufferData.createReadOnly(sealed.array(), 0, sealed.position()));
            sealed.clear();
        }
    }
}
