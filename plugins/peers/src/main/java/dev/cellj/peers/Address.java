package dev.cellj.peers;

import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a node listens, and whether with TLS. An IPv6 host is in brackets. */
record Address(boolean tls, String host, int port) {
    static final String HOST = "(\\[[^\\]\\s]+]|[\\w.-]+)";
    static final int LAST_PORT = 0xFFFF;

    private static final Pattern FORM = Pattern.compile("(tcp|tls)://" + HOST + ":(\\d{1,5})");

    static Address parse(String text) throws IOException {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches() || Integer.parseInt(parts.group(3)) > LAST_PORT) {
            throw new IOException("Its address is neither tcp://HOST:PORT nor tls://HOST:PORT.");
        }
        return new Address(parts.group(1).equals("tls"), parts.group(2), Integer.parseInt(parts.group(3)));
    }

    @Override
    public String toString() {
        return (tls ? "tls://" : "tcp://") + host + ":" + port;
    }
}
