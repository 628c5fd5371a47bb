package dev.cellj.loader.source;

import static java.lang.System.Logger.Level.INFO;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The developer's own Maven, so that its settings, mirrors and credentials apply. */
record Maven(String command) {
    private static final System.Logger LOG = System.getLogger(Maven.class.getName());
    private static final Duration TIME_LIMIT = Duration.ofMinutes(10);
    private static final int SHOWN_OUTPUT_LIMIT_BYTES = 8 << 10;
    private static final String GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:list";

    /** The node has its own, which a Worker must be compiled against. */
    private static final String RUNTIME_API = "dev.cellj:runtime-api:";

    /** {@code group:artifact:type[:classifier]:version:scope:file}, and then remarks. */
    private static final Pattern LISTED =
            Pattern.compile("\\s*\\S+?:(?<scope>compile|runtime|provided|system):(?<jar>.+\\.jar)(\\W.*)?");

    /** The JARs that the main code depends on, directly or not, in the order of Maven's class path. */
    List<Dependency> resolve(Path pom) throws IOException {
        LOG.log(INFO, "Asking Maven for the dependencies of " + pom);
        Path list = Files.createTempFile("cellj-", ".list");
        Path log = Files.createTempFile("cellj-", ".log");
        try {
            if (run(pom, list, log) != 0) {
                try (InputStream output = Files.newInputStream(log)) {
                    throw new CellJException(
                            ErrorCode.COMPILE_FAILED,
                            "Maven cannot resolve the dependencies of %s:\n%s"
                                    .formatted(
                                            pom,
                                            new String(output.readNBytes(SHOWN_OUTPUT_LIMIT_BYTES), UTF_8).strip()));
                }
            }
            return Files.readAllLines(list).stream()
                    .filter(line -> !line.strip().startsWith(RUNTIME_API))
                    .map(LISTED::matcher)
                    .filter(Matcher::matches)
                    .map(line -> new Dependency(Path.of(line.group("jar")), line.group("scope")))
                    .toList();
        } finally {
            Files.deleteIfExists(list);
            Files.deleteIfExists(log);
        }
    }

    private int run(Path pom, Path list, Path log) {
        Process process = start(pom, list, log);
        try {
            if (!process.waitFor(TIME_LIMIT)) {
                throw new CellJException(
                        ErrorCode.TIMED_OUT,
                        "Maven has not resolved %s in %d minutes. Run 'mvn dependency:list' to see why."
                                .formatted(pom, TIME_LIMIT.toMinutes()));
            }
            return process.exitValue();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CellJException(ErrorCode.INTERRUPTED, "Maven was stopped while it resolved " + pom + ".", e);
        } finally {
            process.descendants().forEach(ProcessHandle::destroy);
            process.destroy();
        }
    }

    private Process start(Path pom, Path list, Path log) {
        try {
            return new ProcessBuilder(
                            command,
                            "--batch-mode",
                            "--quiet",
                            "--non-recursive",
                            GOAL,
                            "-DoutputFile=" + list,
                            "-DoutputEncoding=UTF-8",
                            "-DoutputAbsoluteArtifactFilename",
                            "-Dstyle.color=never")
                    .directory(pom.toAbsolutePath().resolveSibling(".").toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
        } catch (IOException e) {
            throw new CellJException(
                    ErrorCode.UNSUPPORTED,
                    "%s needs Maven, but '%s' cannot be run. Put it on the PATH, or build yourself and use --classpath."
                            .formatted(pom, command),
                    e);
        }
    }

    record Dependency(Path jar, String scope) {}
}
