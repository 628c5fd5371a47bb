package dev.cellj.api.web;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.UrlEncoding;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An immutable cookie to set: by default for the browser's session, with {@code Path=/}, {@code Secure},
 * {@code HttpOnly} and {@code SameSite=Lax}. Its value may be any text, and travels percent-encoded. Whatever a browser
 * would drop without a word throws here.
 */
public final class Cookie {
    /** The most that browsers keep of a name and its encoded value. */
    public static final int MAX_BYTES = 4096;

    private static final Pattern NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
    private static final Pattern ATTRIBUTE_PATH = Pattern.compile("/[!-~&&[^;]]{0,1023}");
    private static final Pattern ATTRIBUTE_DOMAIN = Pattern.compile("[\\w.-]{1,253}");
    private static final String FLAG = "";

    private final String name;
    private final String encodedValue;
    private final Map<String, String> attributes;

    private Cookie(String name, String encodedValue, Map<String, String> attributes) {
        this.name = name;
        this.encodedValue = encodedValue;
        this.attributes = attributes;
    }

    /** The value of the request's first cookie of that name. One that cannot be decoded counts as absent. */
    public static Optional<String> read(Request request, String name) {
        for (String header : request.headers().all("Cookie")) {
            for (String pair : header.split(";", -1)) {
                int equals = pair.indexOf('=');
                if (equals > 0 && pair.substring(0, equals).strip().equals(name)) {
                    return decode(pair.substring(equals + 1).strip());
                }
            }
        }
        return Optional.empty();
    }

    /** Throws {@link ErrorCode#LIMIT_EXCEEDED} past {@link #MAX_BYTES}. */
    public static Cookie of(String name, String value) {
        String encoded = UrlEncoding.encode(value);
        int size = checked("name", name, NAME).length() + encoded.length();
        if (size > MAX_BYTES) {
            throw new CellJException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "Cookie %s takes %d bytes, and browsers keep %d. Store the value, and send its key."
                            .formatted(name, size, MAX_BYTES));
        }
        return new Cookie(name, encoded, Map.of())
                .withPath("/")
                .withSecure(true)
                .withHttpOnly(true)
                .withSameSite(SameSite.LAX);
    }

    /** A cookie that deletes the one of this name. Give it the same path and domain. */
    public static Cookie deletion(String name) {
        return of(name, "").withMaxAge(Duration.ZERO);
    }

    public Cookie withMaxAge(Duration age) {
        return with("Max-Age", Long.toString(Math.max(0, age.toSeconds())));
    }

    public Cookie withPath(String path) {
        return with("Path", checked("path", path, ATTRIBUTE_PATH));
    }

    /** Shares the cookie with the domain's subdomains. */
    public Cookie withDomain(String domain) {
        return with("Domain", checked("domain", domain, ATTRIBUTE_DOMAIN));
    }

    /** False lets the cookie travel over plain HTTP. */
    public Cookie withSecure(boolean secure) {
        return with("Secure", secure ? FLAG : null);
    }

    /** False lets the page's scripts read the cookie. */
    public Cookie withHttpOnly(boolean httpOnly) {
        return with("HttpOnly", httpOnly ? FLAG : null);
    }

    public Cookie withSameSite(SameSite sameSite) {
        return with("SameSite", sameSite.attribute);
    }

    /** The response with this cookie set, besides any others. */
    public Response setOn(Response response) {
        checkBrowserRules();
        StringBuilder header = new StringBuilder(name).append('=').append(encodedValue);
        attributes.forEach((key, value) -> header.append("; ").append(value.equals(FLAG) ? key : key + "=" + value));
        return response.withHeaders(response.headers().plus("Set-Cookie", header.toString()));
    }

    private void checkBrowserRules() {
        boolean hostOnly = name.startsWith("__Host-");
        boolean crossSite = SameSite.NONE.attribute.equals(attributes.get("SameSite"));
        if ((hostOnly || crossSite || name.startsWith("__Secure-")) && !attributes.containsKey("Secure")) {
            throw new IllegalArgumentException(
                    "Cookie " + name + " must be Secure, because of its name's prefix or SameSite=None.");
        }
        if (hostOnly && (attributes.containsKey("Domain") || !"/".equals(attributes.get("Path")))) {
            throw new IllegalArgumentException("Cookie " + name + " must have the path / and no domain.");
        }
    }

    private Cookie with(String attribute, @Nullable String value) {
        Map<String, String> changed = new LinkedHashMap<>(attributes);
        changed.compute(attribute, (_, _) -> value);
        return new Cookie(name, encodedValue, changed);
    }

    private static String checked(String what, String text, Pattern allowed) {
        if (!allowed.matcher(text).matches()) {
            throw new IllegalArgumentException("'" + text + "' is no cookie " + what + ".");
        }
        return text;
    }

    private static Optional<String> decode(String value) {
        boolean quoted = value.length() >= 2 && value.startsWith("\"") && value.endsWith("\"");
        try {
            return Optional.of(UrlEncoding.decode(quoted ? value.substring(1, value.length() - 1) : value));
        } catch (CellJException _) {
            // A 400 would shut the user out for as long as the browser keeps sending it.
            return Optional.empty();
        }
    }

    /** Which requests from other sites carry the cookie. */
    public enum SameSite {
        /** None. */
        STRICT("Strict"),
        /** Following a link. */
        LAX("Lax"),
        /** All. */
        NONE("None");

        private final String attribute;

        SameSite(String attribute) {
            this.attribute = attribute;
        }
    }
}
