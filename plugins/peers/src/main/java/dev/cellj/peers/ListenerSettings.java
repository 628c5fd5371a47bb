package dev.cellj.peers;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.Settings;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a node listens for its peers, and what it tells them to dial.
 *
 * @param advertisedPort 0 for the one that is listened on
 */
record ListenerSettings(InetSocketAddress local, String advertisedHost, int advertisedPort, boolean tls) {
    private static final Pattern ADVERTISED = Pattern.compile(Address.HOST + "(?::([1-9]\\d{0,4}))?");
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d+){3}|\\[(::|(0:){7})1]");
    private static final Pattern WILDCARD = Pattern.compile("0\\.0\\.0\\.0|\\[[0:]+]");

    static ListenerSettings of(Settings settings) {
        String host = settings.text("PEER_HOST").orElse("127.0.0.1").strip();
        InetSocketAddress local =
                new InetSocketAddress(host, (int) settings.number("PEER_PORT", 0, 0, Address.LAST_PORT));
        if (local.isUnresolved()) {
            throw bad("CELLJ_PEER_HOST is '%s', which is not known. Use an address of this machine.".formatted(host));
        }
        String advertised = settings.text("ADVERTISE").map(String::strip).orElseGet(() -> literal(local.getAddress()));
        Matcher parts = ADVERTISED.matcher(advertised);
        if (!parts.matches() || WILDCARD.matcher(parts.group(1)).matches() || port(parts) > Address.LAST_PORT) {
            throw bad(
                    "Peers cannot dial '%s'. Set CELLJ_ADVERTISE to the HOST or HOST:PORT at which they reach this node."
                            .formatted(advertised));
        }
        boolean exposed = !local.getAddress().isLoopbackAddress()
                || !LOOPBACK.matcher(parts.group(1)).matches();
        boolean tls = settings.number("PEER_TLS", exposed ? 1 : 0, 0, 1) == 1;
        if (exposed && !tls) {
            throw bad(
                    "CELLJ_PEER_TLS is 0, but peers need TLS beyond loopback. Remove the setting; no set-up is needed.");
        }
        return new ListenerSettings(local, parts.group(1), port(parts), tls);
    }

    Address address(int listeningPort) {
        return new Address(tls, advertisedHost, advertisedPort == 0 ? listeningPort : advertisedPort);
    }

    private static int port(Matcher parts) {
        return parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2));
    }

    private static String literal(InetAddress host) {
        return host instanceof Inet6Address ? "[" + host.getHostAddress() + "]" : host.getHostAddress();
    }

    private static CellJException bad(String message) {
        return new CellJException(ErrorCode.BAD_SETTING, message);
    }
}
