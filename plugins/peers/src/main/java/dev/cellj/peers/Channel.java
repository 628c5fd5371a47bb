package dev.cellj.peers;

import java.net.Socket;

/**
 * A connected socket that has yet to be authenticated.
 *
 * @param certificate the listener's, as this end sees it; empty without TLS
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Channel(Socket socket, byte[] certificate) {
    static Channel plain(Socket socket) {
        return new Channel(socket, new byte[0]);
    }
}
