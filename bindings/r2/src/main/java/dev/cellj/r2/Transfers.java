package dev.cellj.r2;

import dev.cellj.api.Body;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Headers;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.r2.R2Metadata;
import dev.cellj.api.r2.R2MultipartUpload;
import dev.cellj.api.r2.R2Object;
import dev.cellj.spi.BulkInputStream;
import dev.cellj.terminal.Progress;
import dev.cellj.terminal.Terminal;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Moves one object's body between a node and this machine, and shows how far it is. */
record Transfers(R2Service service, R2Service.Address object) {
    /** Small enough to arrive within a handler's budget on a slow line. */
    private static final long PART_BYTES = 128 << 20;

    private static final int MAX_PARTS = 10_000;

    /** To standard output, or to a file that is replaced only by the whole body. */
    void download(Optional<Path> file, long size) throws IOException {
        Response response = service.fetch(Request.get(object.url()));
        if (!response.ok()) {
            throw missing(object);
        }
        try (Progress progress = Progress.of("Downloading", size);
                InputStream body = progress.counting(response.body().stream())) {
            Terminal.copy(body, file);
        }
    }

    R2Object upload(InputStream content, long size, R2Metadata metadata) throws IOException {
        try (Progress progress = Progress.of("Uploading", size)) {
            return put("", metadata.headers(), progress.counting(content), R2Object.class);
        }
    }

    R2Object upload(Path file, R2Metadata metadata) throws IOException {
        long size = Files.size(file);
        try (InputStream content = Files.newInputStream(file)) {
            return size <= PART_BYTES ? upload(content, size, metadata) : uploadInParts(content, size, metadata);
        }
    }

    static CellJException missing(R2Service.Address object) {
        return new CellJException(ErrorCode.BAD_REQUEST, "There is no object " + object + ".");
    }

    private R2Object uploadInParts(InputStream content, long size, R2Metadata metadata) {
        long partBytes = Math.max(PART_BYTES, Math.ceilDiv(size, MAX_PARTS));
        String id = service.createUpload(object, metadata);
        try (Progress progress = Progress.of("Uploading", size)) {
            List<R2MultipartUpload.Part> parts = new ArrayList<>();
            for (long offset = 0; offset < size; offset += partBytes) {
                InputStream part = new Slice(progress.counting(content), Math.min(partBytes, size - offset));
                parts.add(put(
                        "&upload=" + id + "&part=" + (parts.size() + 1),
                        Headers.of(),
                        part,
                        R2MultipartUpload.Part.class));
            }
            return service.completeUpload(object, id, parts);
        } catch (RuntimeException e) {
            try {
                service.abortUpload(object, id);
            } catch (RuntimeException alsoFailed) {
                e.addSuppressed(alsoFailed);
            }
            throw e;
        }
    }

    private <T> T put(String query, Headers headers, InputStream content, Class<T> answer) {
        return service.fetch(Request.of("PUT", object.url() + query, headers, Body.of(content)))
                .body()
                .json(answer);
    }

    /** The next bytes of a stream, which stays open. */
    private static final class Slice extends BulkInputStream {
        private final InputStream whole;
        private long remaining;

        Slice(InputStream whole, long length) {
            this.whole = whole;
            remaining = length;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (remaining == 0) {
                return -1;
            }
            int count = whole.read(into, offset, (int) Math.min(length, remaining));
            if (count < 0) {
                throw new EOFException("The file has shrunk.");
            }
            remaining -= count;
            return count;
        }
    }
}
