package dev.cellj.cli.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.BitSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Takes secrets out of text. It forgets none, since an old version may still be running. Thread-safe. */
public final class Redactor {
    /** The one that guards this process's log, which is as global as the log is. */
    public static final Redactor GLOBAL = new Redactor();

    private static final String MASK = "[secret]";

    private final Set<String> secrets = ConcurrentHashMap.newKeySet();

    /** Hides the value from now on, also as it would appear in a URL. */
    public void hide(String secret) {
        if (!secret.isBlank()) {
            secrets.add(secret.strip());
            secrets.add(URLEncoder.encode(secret.strip(), UTF_8));
        }
    }

    public String redact(String text) {
        // Secrets may overlap, so all are found before any is replaced.
        BitSet hidden = new BitSet();
        for (String secret : secrets) {
            for (int at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + 1)) {
                hidden.set(at, at + secret.length());
            }
        }
        StringBuilder redacted = new StringBuilder();
        int shown = 0;
        for (int at = hidden.nextSetBit(0); at >= 0; at = hidden.nextSetBit(shown)) {
            redacted.append(text, shown, at).append(MASK);
            shown = hidden.nextClearBit(at);
        }
        return redacted.append(text, shown, text.length()).toString();
    }
}
