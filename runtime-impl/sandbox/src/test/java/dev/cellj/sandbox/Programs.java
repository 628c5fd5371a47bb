package dev.cellj.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles the body of a {@link Callable} named {@code Main}, in memory. */
final class Programs {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final JavaFileManager FILES = JAVAC.getStandardFileManager(null, null, null);
    private static final String IMPORTS = "import java.util.*; import java.util.function.*; import java.util.stream.*;"
            + " import java.util.regex.*; import java.math.*; import java.time.*; import dev.cellj.api.*; ";

    private Programs() {}

    static Map<String, byte[]> compile(String statements, String members) {
        String source = IMPORTS + "public class Main implements java.util.concurrent.Callable<Object> {"
                + " public Object call() throws Exception { if (true) { " + statements + "\n} return null; } "
                + members + "}";
        Map<String, byte[]> classes = new HashMap<>();
        var files = new ForwardingJavaFileManager<>(FILES) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
                return new SimpleJavaFileObject(URI.create("memory:/" + name), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return new ByteArrayOutputStream() {
                            @Override
                            public void close() {
                                classes.put(name, toByteArray());
                            }
                        };
                    }
                };
            }
        };
        var messages = new StringWriter();
        var unit = SimpleJavaFileObject.forSource(URI.create("memory:/Main.java"), source);
        boolean compiled = JAVAC.getTask(messages, files, null, List.of("-proc:none", "-g"), null, List.of(unit))
                .call();
        assertThat(compiled).as(messages.toString()).isTrue();
        return classes;
    }

    static Callable<Object> program(String statements) {
        return program(statements, "");
    }

    static Callable<Object> program(String statements, String members) {
        return main(CheckedCode.of(compile(statements, members)).newLoader());
    }

    static Callable<Object> main(ClassLoader realm) {
        return () -> ((Callable<?>) realm.loadClass("Main").getConstructor().newInstance()).call();
    }
}
