package dev.cellj.isolates;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.ErrorCode;
import dev.cellj.fixtures.ManualTime;
import dev.cellj.isolates.Message.Compile;
import dev.cellj.isolates.Message.Failed;
import dev.cellj.isolates.Message.Finished;
import dev.cellj.isolates.Message.Frame;
import dev.cellj.isolates.Message.Ready;
import dev.cellj.isolates.Message.Rpc;
import dev.cellj.isolates.Message.Subrequest;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The host's side, against a guest that breaks the protocol. */
class LinkTest {
    static Stream<Frame> framesOutOfOrder() {
        return Stream.of(
                new Frame(7, new Finished(new Ready(), List.of())),
                new Frame(1, new Compile("")),
                new Frame(1, new Subrequest(Optional.of("TOOL"), new Rpc("run", List.of()))));
    }

    @ParameterizedTest
    @MethodSource("framesOutOfOrder")
    void aFrameOutOfOrderKillsTheIsolate(Frame answer) {
        AtomicBoolean killed = new AtomicBoolean();
        Link link = new Link(new ManualTime(), host -> new Link.Carrier() {
            @Override
            public void send(Frame frame) {
                host.receive(answer);
            }

            @Override
            public void kill() {
                killed.set(true);
            }
        });

        Finished finished = link.run(new Compile(""), Duration.ofSeconds(1), Link.Answerer.NONE);

        assertThat(((Failed) finished.result()).code()).isEqualTo(ErrorCode.ISOLATE_FAILED);
        assertThat(killed).isTrue();
        assertThat(link.reserve()).isFalse();
    }

    static Stream<Arguments> oversizedFields() {
        byte[] large = new byte[Payloads.LIMIT_BYTES + 1];
        byte[] manyMaps = FakeHost.VALUES.encode(Collections.nCopies(Payloads.VALUE_LIMIT, Map.of()));
        Message returned = new Message.Returned(FakeHost.VALUES.encode(1));
        Message responded = new Message.Responded(200, List.of(), new byte[0]);
        Message finished = new Finished(new Ready(), List.of());
        return Stream.of(
                Arguments.of(returned, "value", manyMaps),
                Arguments.of(responded, "body", large),
                Arguments.of(responded, "headers", Collections.nCopies(Payloads.VALUE_LIMIT + 2, "a")),
                Arguments.of(finished, "logs", List.of("a".repeat(Finished.LOG_LIMIT_CHARS))),
                Arguments.of(finished, "unknown", Collections.nCopies(500_000, Map.of())));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("oversizedFields")
    @SuppressWarnings("unchecked") // A record is read as a map.
    void theHostChecksSizesAgain(Message message, String field, Object oversized) throws IOException {
        var frame = (Map<String, Object>)
                FakeHost.VALUES.decode(FakeHost.VALUES.encode(new Frame(1, message)), Object.class);
        assertThat(read(frame).message()).hasSameClassAs(message);
        var forged = new LinkedHashMap<>((Map<String, Object>) frame.get("message"));
        forged.put(field, oversized);

        assertThatThrownBy(() -> read(Map.of("exchange", 1L, "message", forged)))
                .isInstanceOf(ProtocolException.class);
    }

    private static Frame read(Object frame) throws IOException {
        byte[] cbor = FakeHost.VALUES.encode(frame);
        byte[] sent = ByteBuffer.allocate(Integer.BYTES + cbor.length)
                .putInt(cbor.length)
                .put(cbor)
                .array();
        return Frames.read(new DataInputStream(new ByteArrayInputStream(sent)), Integer.MAX_VALUE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"7fffffff", "ffffffff", "00000000", "00000001f6", "00000002ffff"})
    void whatIsNoFrameIsRefused(String hex) {
        var in = new DataInputStream(new ByteArrayInputStream(HexFormat.of().parseHex(hex)));

        assertThatThrownBy(() -> Frames.read(in, 100)).isInstanceOf(ProtocolException.class);
    }
}
