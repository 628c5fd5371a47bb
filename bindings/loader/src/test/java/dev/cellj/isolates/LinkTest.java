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
import java.net.ProtocolException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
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

    @ParameterizedTest
    @ValueSource(strings = {"7fffffff", "ffffffff", "00000000", "00000001f6", "00000002ffff"})
    void whatIsNoFrameIsRefused(String hex) {
        var in = new DataInputStream(new ByteArrayInputStream(HexFormat.of().parseHex(hex)));

        assertThatThrownBy(() -> Frames.read(in, 100)).isInstanceOf(ProtocolException.class);
    }
}
