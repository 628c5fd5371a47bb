package dev.cellj.peers;

import java.net.ProtocolException;

/** Why a node turns down a connection or an exchange. */
enum Refusal {
    WRONG_KEY(1, "it has another key in " + FleetKey.OBJECT + ", or something between the nodes opens their TLS"),
    WRONG_NODE(2, "another node has its address now"),
    NO_SERVICE(3, "it does not offer that service yet"),
    BUSY(4, "it has too many connections, exchanges or unread bytes"),
    STOPPING(5, "it is stopping");

    private final int code;
    private final String reason;

    Refusal(int code, String reason) {
        this.code = code;
        this.reason = reason;
    }

    static Refusal of(int code) throws ProtocolException {
        for (Refusal refusal : values()) {
            if (refusal.code == code) {
                return refusal;
            }
        }
        throw new ProtocolException("There is no refusal of kind " + code + ".");
    }

    int code() {
        return code;
    }

    String reason() {
        return reason;
    }
}
