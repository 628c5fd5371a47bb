package dev.cellj.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.Settings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** The server's certificates and key, from the files that the settings name. Text outside PEM blocks is ignored. */
final class PemFiles {
    private static final int FILE_LIMIT_BYTES = 1 << 20;
    private static final Pattern BLOCK =
            Pattern.compile("-----BEGIN ([A-Z0-9 ]++)-----((?:[^-]++|-(?!----))*+)-----END \\1-----");

    private PemFiles() {}

    /** Null if neither file is named. Throws {@link ErrorCode#BAD_SETTING} unless they make a usable pair. */
    static @Nullable SSLContext load(Settings settings) {
        String certificates = settings.text("TLS_CERT").orElse(null);
        String key = settings.text("TLS_KEY").orElse(null);
        if (certificates == null && key == null) {
            return null;
        }
        if (certificates == null || key == null) {
            throw new CellJException(
                    ErrorCode.BAD_SETTING,
                    "TLS needs both CELLJ_TLS_CERT and CELLJ_TLS_KEY. They may name the same file.");
        }
        List<Certificate> chain = chain(new Source("CELLJ_TLS_CERT", certificates));
        Source keyFile = new Source("CELLJ_TLS_KEY", key);
        Block block = keyBlock(keyFile);
        try {
            PrivateKey privateKey = PrivateKeys.of(
                    chain.getFirst().getPublicKey(),
                    block.content(),
                    block.label().equals("PRIVATE KEY"));
            return context(privateKey, chain);
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw keyFile.bad("is not the key of the first certificate in %s (%s). Give the key that it was issued for"
                    .formatted(certificates, e.getMessage()));
        }
    }

    private static List<Certificate> chain(Source file) {
        List<Certificate> chain = new ArrayList<>();
        try {
            for (Block block : file.blocks()) {
                if (block.label().equals("CERTIFICATE")) {
                    chain.add(CertificateFactory.getInstance("X.509")
                            .generateCertificate(new ByteArrayInputStream(block.content())));
                }
            }
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw file.bad("has a damaged certificate (" + e.getMessage() + "). Copy the file again");
        }
        if (chain.isEmpty()) {
            throw file.bad("has no certificate. Give a PEM file with a block that starts -----BEGIN CERTIFICATE-----");
        }
        return chain;
    }

    private static Block keyBlock(Source file) {
        Block block = file.blocks().stream()
                .filter(candidate -> candidate.label().endsWith("PRIVATE KEY"))
                .findFirst()
                .orElseThrow(() -> file.bad("has no private key. Give a PEM file with a PRIVATE KEY block"));
        if (block.label().startsWith("ENCRYPTED") || block.text().contains("Proc-Type:")) {
            throw file.bad("is encrypted. Make a copy without a passphrase: openssl pkey -in KEY -out COPY");
        }
        return block;
    }

    private static SSLContext context(PrivateKey key, List<Certificate> chain)
            throws GeneralSecurityException, IOException {
        char[] password = {};
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, password);
        store.setKeyEntry("server", key, password, chain.toArray(Certificate[]::new));
        KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(store, password);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(managers.getKeyManagers(), new TrustManager[0], null);
        return context;
    }

    private record Block(String label, String text) {
        byte[] content() {
            return Base64.getMimeDecoder().decode(text);
        }
    }

    private record Source(String setting, String path) {
        List<Block> blocks() {
            if (path.contains("-----BEGIN")) {
                // Not quoted, since it may be the key.
                throw new CellJException(
                        ErrorCode.BAD_SETTING, setting + " holds PEM text. Save it in a file, and give its path.");
            }
            try (InputStream in = Files.newInputStream(Path.of(path))) {
                byte[] bytes = in.readNBytes(FILE_LIMIT_BYTES + 1);
                if (bytes.length > FILE_LIMIT_BYTES) {
                    throw bad("has more than " + FILE_LIMIT_BYTES + " bytes. Give a PEM file");
                }
                return BLOCK.matcher(new String(bytes, ISO_8859_1))
                        .results()
                        .map(match -> new Block(match.group(1), match.group(2)))
                        .toList();
            } catch (IOException | InvalidPathException e) {
                throw bad("cannot be read (" + e + "). Give the path of a PEM file that this user may read");
            }
        }

        CellJException bad(String problem) {
            return new CellJException(
                    ErrorCode.BAD_SETTING, "%s names %s, which %s.".formatted(setting, path, problem));
        }
    }
}
