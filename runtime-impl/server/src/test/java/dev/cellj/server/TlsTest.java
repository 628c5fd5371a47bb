package dev.cellj.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.Body;
import dev.cellj.api.CellJException;
import dev.cellj.api.Response;
import dev.cellj.fixtures.Eventually;
import dev.cellj.spi.socket.Frame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TlsTest extends SocketRig {
    private static final Handler URL = request -> Response.text(request.url().toString());
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    @TempDir
    Path folder;

    private TestCertificate root;
    private SSLContext trust;
    private String protocol = "TLSv1.3";

    @BeforeEach
    void issue() throws Exception {
        root = TestCertificate.issue("root", "EC", null);
        trust = root.trusted();
        save(root.pem(), root.pkcs8());
    }

    @Override
    Client connect() throws IOException {
        SSLSocket socket = (SSLSocket)
                trust.getSocketFactory().createSocket(super.connect().socket(), "127.0.0.1", front.port(), true);
        socket.setEnabledProtocols(new String[] {protocol});
        return new Client(socket);
    }

    @ParameterizedTest
    @CsvSource({"RSA, true", "RSA, false", "EC, true", "EC, false"})
    void aChainSavedOnWindowsServesHttpsUrls(String algorithm, boolean pkcs8) throws Exception {
        TestCertificate middle = TestCertificate.issue("middle", "EC", root);
        TestCertificate leaf = TestCertificate.issue("leaf", algorithm, middle);
        String parameters = "-----BEGIN EC PARAMETERS-----\nBggqhkjOPQMBBw==\n-----END EC PARAMETERS-----\n";
        save(
                windows(leaf.pem() + "subject=CN = middle\n" + middle.pem().strip()),
                windows(pkcs8 ? leaf.pkcs8() : parameters + leaf.olderForm()));
        assertThat(serve(URL).get("/a?b").response()).endsWith("\r\n\r\nhttps://h/a?b");
    }

    @Test
    void oneFileMayHoldBoth() throws Exception {
        String both = root.pkcs8() + root.pem();
        save(both, both);
        assertThat(serve(URL).get("/").response()).startsWith("HTTP/1.1 200");
    }

    @Test
    void unusableFilesAreNamedWithTheirFault() throws Exception {
        save(root.pem(), TestCertificate.issue("other", "EC", null).pkcs8());
        assertRefused("key.pem, which is not the key of the first certificate");
        save(root.pem(), TestCertificate.issue("other", "RSA", root).olderForm());
        assertRefused("key.pem, which is not the key of the first certificate");
        save(root.pem(), root.pkcs8().replace("PRIVATE", "ENCRYPTED PRIVATE"));
        assertRefused("key.pem, which is encrypted");
        save(root.pem(), root.pem());
        assertRefused("key.pem, which has no private key");
        save(root.pkcs8(), root.pem());
        assertRefused("cert.pem, which has no certificate");
        save(root.pem().replaceFirst("\n.*\n", "\n"), root.pkcs8());
        assertRefused("cert.pem, which has a damaged certificate");
        Files.delete(folder.resolve("cert.pem"));
        assertRefused("cert.pem, which cannot be read");
        settings.put("TLS_CERT", root.pem());
        assertRefused("CELLJ_TLS_CERT holds PEM text");
        settings.remove("TLS_CERT");
        assertRefused("needs both");
    }

    @ParameterizedTest
    @ValueSource(strings = {"TLSv1.2", "TLSv1.3"})
    void largeBodiesCrossBothWaysOnOneConnection(String version) throws IOException {
        protocol = version;
        byte[] bytes = new byte[300_000];
        new Random(1).nextBytes(bytes);
        String content = new String(bytes, ISO_8859_1);
        Client client = serve(
                request -> Response.text("").withBody(Body.of(request.body().bytes())));
        for (int i = 0; i < 2; i++) {
            client.send("POST / HTTP/1.1\nHost: h\nContent-Length: 300000\n\n").sendRaw(content);
            assertThat(client.response().endsWith("\r\n\r\n" + content)).isTrue();
        }
    }

    @Test
    void aClientMayUpdateItsKeys() throws IOException {
        Client client = serve(URL);
        client.get("/").response();
        ((SSLSocket) client.socket()).startHandshake();
        assertThat(client.get("/again").response()).endsWith("https://h/again");
    }

    @Test
    void aClientMayNotRenegotiate() throws IOException {
        protocol = "TLSv1.2";
        Client client = serve(URL);
        client.get("/").response();
        assertThatThrownBy(() -> {
                    ((SSLSocket) client.socket()).startHandshake();
                    client.get("/").response();
                })
                .isInstanceOf(IOException.class);
    }

    @Test
    void aWebSocketWorks() throws IOException {
        Peer peer = approach();
        peer.end().queued.add(new Frame.Text("early".getBytes(ISO_8859_1)));
        assertThat(peer.client().send(HANDSHAKE).head()).startsWith("HTTP/1.1 101");
        assertThat(peer.expect(Opcode.TEXT)).asString(ISO_8859_1).isEqualTo("early");
        peer.ping();
    }

    @Test
    void plainHttpIsNotAnswered() throws IOException {
        serve(URL);
        assertThat(super.connect().get("/").rest()).doesNotContain("HTTP/1.1");
        assertThat(connect().get("/").response()).startsWith("HTTP/1.1 200");
    }

    @Test
    void aHandshakeThatStallsIsCutOff() throws Exception {
        serve(URL);
        Client stalled = super.connect().sendRaw("\026\003\001\001\000\001");
        FutureTask<String> rest = new FutureTask<>(stalled::rest);
        Thread.startVirtualThread(rest);
        passTimeUntil(rest);
        assertThat(rest.get()).isEmpty();
    }

    @Test
    void aClientThatStopsReadingIsCutOff() throws IOException {
        CompletableFuture<IOException> cut = new CompletableFuture<>();
        Client client = serve(_ -> Response.text("").withBody(Body.streaming(out -> {
            try {
                while (true) {
                    out.write(new byte[Wire.STEP_BYTES]);
                }
            } catch (IOException e) {
                cut.complete(e);
            }
        })));
        client.get("/").head();
        passTimeUntil(cut);
        assertThat(cut.join()).hasMessageContaining("too slow");
    }

    private void passTimeUntil(Future<?> done) {
        Eventually.await("the client is cut off", () -> {
            time.advance(PATIENCE);
            return done.isDone();
        });
    }

    private void assertRefused(String why) {
        assertThatThrownBy(() -> serve(URL)).isInstanceOf(CellJException.class).hasMessageContaining(why);
    }

    private void save(String certificates, String key) throws IOException {
        settings.put(
                "TLS_CERT",
                Files.writeString(folder.resolve("cert.pem"), certificates).toString());
        settings.put(
                "TLS_KEY", Files.writeString(folder.resolve("key.pem"), key).toString());
    }

    private static String windows(String text) {
        return "\uFEFF" + text.replace("\n", "\r\n");
    }
}
