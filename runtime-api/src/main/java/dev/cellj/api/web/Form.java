package dev.cellj.api.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.Body;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Request;
import dev.cellj.api.UrlEncoding;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A submitted form, URL-encoded or multipart, held in memory. Stream large uploads with {@link Multipart}. Malformed
 * input throws {@link ErrorCode#BAD_REQUEST}, and input past a limit {@link ErrorCode#BODY_TOO_LARGE}.
 */
public final class Form {
    public static final int MAX_FIELDS = Multipart.MAX_PARTS;

    /** For all values and files together, unless {@link #read(Request, int)} is given another limit. */
    public static final int DEFAULT_MAX_BYTES = 8 << 20;

    private static final String URL_ENCODED = "application/x-www-form-urlencoded";

    private final List<Map.Entry<String, String>> fields = new ArrayList<>();
    private final List<Map.Entry<String, Upload>> uploads = new ArrayList<>();
    private final int maxBytes;
    private int bytesHeld;

    private Form(int maxBytes) {
        this.maxBytes = maxBytes;
    }

    /** Reads the request's body. */
    public static Form read(Request request) {
        return read(request, DEFAULT_MAX_BYTES);
    }

    /** As {@link #read(Request)}, with another limit. */
    public static Form read(Request request, int maxBytes) {
        Form form = new Form(maxBytes);
        String type = HeaderValue.contentType(request).type();
        try {
            switch (type) {
                case URL_ENCODED -> form.readUrlEncoded(request);
                case Multipart.TYPE -> form.readMultipart(request);
                default ->
                    throw Multipart.malformed("The Content-Type is '%.60s'. Send a form as %s or %s."
                            .formatted(type, URL_ENCODED, Multipart.TYPE));
            }
        } catch (IOException e) {
            throw Multipart.unreadable(e);
        }
        return form;
    }

    /** The field's first value. */
    public Optional<String> get(String name) {
        return all(name).stream().findFirst();
    }

    /** The field's first value. Throws {@link ErrorCode#BAD_REQUEST} if it has none. */
    public String require(String name) {
        return get(name).orElseThrow(() -> Multipart.malformed("The form has no field " + name + "."));
    }

    /** Every value of the field. */
    public List<String> all(String name) {
        return named(name, fields);
    }

    /** The first file of that control. Empty if the user chose none. */
    public Optional<Upload> file(String name) {
        return files(name).stream().findFirst();
    }

    /** Every file of that control. */
    public List<Upload> files(String name) {
        return named(name, uploads);
    }

    private void readUrlEncoded(Request request) throws IOException {
        try (InputStream in = request.body().stream()) {
            UrlEncoding.forEachField(new String(hold(in), UTF_8), (name, value) -> {
                if (fields.size() == MAX_FIELDS) {
                    throw Multipart.tooLarge("The form has more than " + MAX_FIELDS + " fields. Send fewer at a time.");
                }
                fields.add(Map.entry(UrlEncoding.decodeField(name), UrlEncoding.decodeField(value)));
            });
        }
    }

    private void readMultipart(Request request) throws IOException {
        try (Multipart parts = Multipart.read(request)) {
            for (Part part : parts) {
                byte[] content = hold(part.stream());
                String fileName = part.fileName().orElse(null);
                if (fileName == null) {
                    fields.add(Map.entry(part.name(), new String(content, UTF_8)));
                } else if (!fileName.isEmpty() || content.length > 0) {
                    uploads.add(Map.entry(part.name(), new Upload(fileName, part.contentType(), Body.of(content))));
                }
            }
        }
    }

    private byte[] hold(InputStream in) throws IOException {
        byte[] content = in.readNBytes(maxBytes - bytesHeld);
        if (in.read() >= 0) {
            throw Multipart.tooLarge("The form is over " + maxBytes + " bytes. Send less at a time.");
        }
        bytesHeld += content.length;
        return content;
    }

    private static <T> List<T> named(String name, List<Map.Entry<String, T>> entries) {
        return entries.stream()
                .filter(entry -> entry.getKey().equals(name))
                .map(Map.Entry::getValue)
                .toList();
    }

    /** A file of a form, with its name and type as {@link Part} gives them. */
    public record Upload(String fileName, String contentType, Body body) {}
}
