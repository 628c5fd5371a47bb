package dev.cellj.peers;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.cert.Certificate;
import java.time.Instant;
import java.util.Date;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** The only user of Bouncy Castle, which a node without TLS therefore never loads. */
final class SelfSigned {
    private static final X500Principal NAME = new X500Principal("CN=CellJ node");
    /** How X.509 says that a certificate does not expire. */
    private static final Instant NEVER = Instant.parse("9999-12-31T23:59:59Z");

    private SelfSigned() {}

    static Certificate certificate(KeyPair keys) throws GeneralSecurityException {
        var builder = new JcaX509v3CertificateBuilder(
                NAME, BigInteger.ONE, Date.from(Instant.EPOCH), Date.from(NEVER), NAME, keys.getPublic());
        try {
            return new JcaX509CertificateConverter()
                    .getCertificate(
                            builder.build(new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate())));
        } catch (OperatorCreationException e) {
            throw new GeneralSecurityException(e);
        }
    }
}
