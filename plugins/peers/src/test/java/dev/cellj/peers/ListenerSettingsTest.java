package dev.cellj.peers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.CellJException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Only reads settings: nothing here listens or dials. */
class ListenerSettingsTest {
    @ParameterizedTest
    @CsvSource({
        "PEER_PORT=0, tcp://127.0.0.1:7",
        "PEER_TLS=1, tls://127.0.0.1:7",
        "PEER_HOST=::1, tcp://[0:0:0:0:0:0:0:1]:7",
        "PEER_HOST=192.0.2.1, tls://192.0.2.1:7",
        "PEER_HOST=0.0.0.0 ADVERTISE=node-1.example, tls://node-1.example:7",
        "PEER_HOST=0.0.0.0 ADVERTISE=localhost:9, tls://localhost:9",
        "ADVERTISE=[2001:db8::1]:9, tls://[2001:db8::1]:9"
    })
    void tlsIsOnUnlessAllStaysOnLoopback(String settings, String address) throws IOException {
        assertThat(read(settings).address(7)).hasToString(address).isEqualTo(Address.parse(address));
    }

    @ParameterizedTest
    @CsvSource({
        "PEER_HOST=0.0.0.0, CELLJ_ADVERTISE",
        "PEER_HOST=::, CELLJ_ADVERTISE",
        "ADVERTISE=http://node, CELLJ_ADVERTISE",
        "ADVERTISE=node:70000, CELLJ_ADVERTISE",
        "PEER_PORT=70000, CELLJ_PEER_PORT",
        "PEER_HOST=192.0.2.1 PEER_TLS=0, CELLJ_PEER_TLS"
    })
    void aBadSettingIsNamed(String settings, String named) {
        assertThatThrownBy(() -> read(settings))
                .isInstanceOf(CellJException.class)
                .hasMessageContaining(named);
    }

    private static ListenerSettings read(String assignments) {
        Map<String, String> values = new HashMap<>();
        for (String assignment : assignments.split(" ", -1)) {
            String[] parts = assignment.split("=", 2);
            values.put(parts[0], parts[1]);
        }
        return ListenerSettings.of(Nodes.settings(values));
    }
}
