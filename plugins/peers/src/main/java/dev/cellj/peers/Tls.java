package dev.cellj.peers;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;

/** TLS without an authority: a dialler takes any certificate, and the {@link Handshake} proves whose it was. */
final class Tls {
    private static final String PROTOCOL = "TLSv1.3";

    private final SSLContext context;
    private final byte[] certificate;

    private Tls(SSLContext context, byte[] certificate) {
        this.context = context;
        this.certificate = certificate;
    }

    /** For a listener. Its private key never leaves this process. */
    static Tls withNewCertificate() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(256);
            KeyPair keys = generator.generateKeyPair();
            Certificate certificate = SelfSigned.certificate(keys);
            char[] password = {};
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, password);
            store.setKeyEntry("node", keys.getPrivate(), password, new Certificate[] {certificate});
            KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            managers.init(store, password);
            SSLContext context = SSLContext.getInstance(PROTOCOL);
            context.init(managers.getKeyManagers(), new TrustManager[0], null);
            return new Tls(context, certificate.getEncoded());
        } catch (GeneralSecurityException | IOException e) {
            throw new CellJException(ErrorCode.UNSUPPORTED, "This JVM cannot offer TLS to peers: " + e, e);
        }
    }

    Channel accept(Socket socket) throws IOException {
        return new Channel(secure(context, socket, false), certificate);
    }

    static Channel dial(Socket socket) throws IOException {
        try {
            SSLContext context = SSLContext.getInstance(PROTOCOL);
            context.init(null, new TrustManager[] {new AnyListener()}, null);
            SSLSocket secured = secure(context, socket, true);
            return new Channel(
                    secured, secured.getSession().getPeerCertificates()[0].getEncoded());
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    private static SSLSocket secure(SSLContext context, Socket socket, boolean dialler) throws IOException {
        SSLSocket secured = (SSLSocket) context.getSocketFactory()
                .createSocket(socket, socket.getInetAddress().getHostAddress(), socket.getPort(), true);
        secured.setUseClientMode(dialler);
        secured.setEnabledProtocols(new String[] {PROTOCOL});
        secured.startHandshake();
        return secured;
    }

    private static final class AnyListener implements X509TrustManager {
        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
            throw new CertificateException("Diallers have no certificates.");
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
