package dev.cellj.isolates;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.loader.CompileException;
import dev.cellj.isolates.Message.Compile;
import dev.cellj.isolates.Message.Compiled;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
import org.jspecify.annotations.Nullable;

/** The JDK's compiler, from memory to memory, against the runtime API alone. Its index of files lasts between runs. */
final class Javac extends ForwardingJavaFileManager<StandardJavaFileManager> {
    private static final List<String> OPTIONS =
            List.of("-parameters", "-g", "-proc:none", "-Xlint:none", "-Xmaxerrs", "20");
    private static final int SHOWN_LIMIT_CHARS = 2_000;

    private static @Nullable Javac shared;

    private final JavaCompiler compiler;
    private final Map<String, byte[]> classes = new HashMap<>();

    private Javac(JavaCompiler compiler) throws IOException {
        super(compiler.getStandardFileManager(null, Locale.ROOT, UTF_8));
        this.compiler = compiler;
        fileManager.setLocationFromPaths(StandardLocation.CLASS_PATH, List.of(ChildJvm.runtimeApi()));
        fileManager.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
    }

    static synchronized Compiled compile(Compile job) throws IOException {
        if (shared == null) {
            JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
            if (compiler == null) {
                throw new CellJException(
                        ErrorCode.UNSUPPORTED, "This Java has no compiler. Run CellJ on a JDK, or load a JAR.");
            }
            shared = new Javac(compiler);
        }
        return shared.run(job.source());
    }

    private Compiled run(String source) {
        classes.clear();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        if (compiler.getTask(Writer.nullWriter(), this, diagnostics, OPTIONS, null, List.of(new Unit(source)))
                .call()) {
            return new Compiled(Map.copyOf(classes), List.of());
        }
        List<CompileException.Diagnostic> errors = diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                .map(error -> locate(source, (int) error.getPosition(), error.getMessage(Locale.ROOT)))
                .toList();
        return new Compiled(
                Map.of(),
                errors.isEmpty()
                        ? List.of(locate(source, 0, "The compiler gave up. Nest the code less deeply."))
                        : errors);
    }

    private static CompileException.Diagnostic locate(String source, int position, String message) {
        String before = source.substring(0, Math.clamp(position, 0, source.length()));
        int lineStart = before.lastIndexOf('\n') + 1;
        return new CompileException.Diagnostic(
                1 + (int) before.chars().filter(c -> c == '\n').count(),
                1 + before.length() - lineStart,
                shorten(message),
                shorten(source.substring(lineStart).lines().findFirst().orElse("")));
    }

    private static String shorten(String text) {
        return text.substring(0, Math.min(text.length(), SHOWN_LIMIT_CHARS));
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
            Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
        return new Output(className);
    }

    private final class Output extends SimpleJavaFileObject {
        private final String className;

        Output(String className) {
            super(URI.create("memory:/Loaded.class"), Kind.CLASS);
            this.className = className;
        }

        @Override
        public OutputStream openOutputStream() {
            return new ByteArrayOutputStream() {
                @Override
                public void close() {
                    classes.put(className, toByteArray());
                }
            };
        }
    }

    /** A source with no file name, so that any of its classes may be public. */
    private static final class Unit extends SimpleJavaFileObject {
        private final String source;

        Unit(String source) {
            super(URI.create("memory:/Loaded.java"), Kind.SOURCE);
            this.source = source;
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return kind == Kind.SOURCE && !simpleName.endsWith("-info");
        }

        @Override
        public String getCharContent(boolean ignoreEncodingErrors) {
            return source;
        }
    }
}
