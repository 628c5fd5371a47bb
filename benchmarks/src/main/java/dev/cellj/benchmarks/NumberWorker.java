package dev.cellj.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A small Worker that answers with its number, so that an answer tells which code gave it. */
record NumberWorker(int number) {
    static final String MANIFEST = "{\"name\": \"number\", \"main\": \"number.Main\"}";

    private static final String API = "../runtime-api/target/classes";

    String source() {
        return """
                package number;

                import dev.cellj.api.*;

                public class Main implements Worker {
                    public Response fetch(Request request, Env env, ExecutionContext ctx) {
                        return Response.text(Integer.toString(%s));
                    }
                }
                """.formatted(number);
    }

    /** Compiles it in the folder. */
    byte[] jar(Path scratch) throws IOException {
        Path file = Files.writeString(Files.createDirectories(scratch).resolve("Main.java"), source());
        ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
        if (javac.run(System.err, System.err, "-cp", API, file.toString()) != 0) {
            throw new IOException(file + " does not compile.");
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream jar = new ZipOutputStream(bytes)) {
            jar.putNextEntry(new ZipEntry("wrangler.jsonc"));
            jar.write(MANIFEST.getBytes(UTF_8));
            jar.putNextEntry(new ZipEntry("number/Main.class"));
            Files.copy(scratch.resolve("Main.class"), jar);
        }
        return bytes.toByteArray();
    }
}
