package dev.cellj.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One loopback connection, spoken by hand so that a test sees exactly what is sent. */
record Client(Socket socket) implements AutoCloseable {
    private static final Pattern LENGTH = Pattern.compile("Content-Length: (\\d+)");

    static Client connect(int port) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout(20_000);
        socket.setTcpNoDelay(true);
        return new Client(socket);
    }

    /** Sends the text with each line break as CRLF. */
    Client send(String text) throws IOException {
        return sendRaw(text.replace("\n", "\r\n"));
    }

    Client sendRaw(String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(ISO_8859_1));
        return this;
    }

    Client get(String path) throws IOException {
        return send("GET " + path + " HTTP/1.1\nHost: h\n\n");
    }

    /** Reads up to and including the text. */
    String until(String end) throws IOException {
        StringBuilder read = new StringBuilder();
        while (read.indexOf(end, Math.max(0, read.length() - end.length())) < 0) {
            int next = socket.getInputStream().read();
            if (next < 0) {
                throw new IOException("Closed after: " + read);
            }
            read.append((char) next);
        }
        return read.toString();
    }

    String head() throws IOException {
        return until("\r\n\r\n");
    }

    /** A head, and as much of a body as it announces. */
    String response() throws IOException {
        String head = head();
        Matcher length = LENGTH.matcher(head);
        int count = length.find() ? Integer.parseInt(length.group(1)) : 0;
        return head + new String(socket.getInputStream().readNBytes(count), ISO_8859_1);
    }

    /** All that arrives until the server closes. */
    String rest() throws IOException {
        try {
            return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
        } catch (SocketException _) {
            return ""; // A close with input unread arrives as a reset.
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
