package dev.cellj.loader.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.loader.layer.RuntimeApi;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** One run of the JDK's compiler, from memory to memory, against the runtime API and the project's libraries. */
final class Compilation extends ForwardingJavaFileManager<StandardJavaFileManager> {
    private static final List<String> OPTIONS = List.of("-parameters", "-g", "-proc:none", "-Xlint:none");

    private final Map<String, byte[]> classFiles = new HashMap<>();

    private Compilation(StandardJavaFileManager files) {
        super(files);
    }

    /** Class files by path, from the source files of a folder by path. */
    static Map<String, byte[]> run(Path folder, Map<String, byte[]> sourceFiles, List<Path> libraries)
            throws IOException {
        if (sourceFiles.isEmpty()) {
            throw new CellJException(ErrorCode.COMPILE_FAILED, "There is no .java file under " + folder + ".");
        }
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new CellJException(
                    ErrorCode.UNSUPPORTED, "This Java has no compiler. Run CellJ on a JDK, or deploy a JAR.");
        }
        List<SourceFile> sources = sourceFiles.entrySet().stream()
                .map(file -> new SourceFile(file.getKey(), file.getValue()))
                .toList();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (Compilation files = new Compilation(compiler.getStandardFileManager(diagnostics, Locale.ROOT, UTF_8))) {
            boolean modular = sources.stream()
                    .anyMatch(source -> source.isNameCompatible("module-info", JavaFileObject.Kind.SOURCE));
            List<Path> path = Stream.concat(RuntimeApi.locations().stream(), libraries.stream())
                    .toList();
            files.fileManager.setLocationFromPaths(StandardLocation.CLASS_PATH, path);
            files.fileManager.setLocationFromPaths(StandardLocation.MODULE_PATH, modular ? path : List.of());
            StringWriter otherOutput = new StringWriter();
            if (!compiler.getTask(otherOutput, files, diagnostics, OPTIONS, null, sources)
                    .call()) {
                String errors = diagnostics.getDiagnostics().stream()
                        .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                        .map(Compilation::describe)
                        .collect(Collectors.joining("\n"));
                throw new CellJException(
                        ErrorCode.COMPILE_FAILED, errors.isEmpty() ? "The compiler failed: " + otherOutput : errors);
            }
            return files.classFiles;
        }
    }

    private static String describe(Diagnostic<? extends JavaFileObject> error) {
        String message = error.getMessage(Locale.ROOT);
        return error.getSource() instanceof SourceFile source
                ? source.describe((int) Math.max(0, error.getPosition()), message)
                : message;
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
            Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
        return new SimpleJavaFileObject(URI.create("memory:/output"), kind) {
            @Override
            public OutputStream openOutputStream() {
                return new ByteArrayOutputStream() {
                    @Override
                    public void close() {
                        classFiles.put(className.replace('.', '/') + ".class", toByteArray());
                    }
                };
            }
        };
    }
}
