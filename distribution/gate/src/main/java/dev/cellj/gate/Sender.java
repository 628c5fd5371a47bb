package dev.cellj.gate;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassElement;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.MethodModel;
import java.lang.classfile.MethodTransform;
import java.lang.instrument.ClassDefinition;
import java.util.Set;
import java.util.TreeSet;

/** A class of the JDK, and the names of its methods that send. Every overload counts. */
record Sender(String className, Set<String> methods) {
    Sender(String className, String... methods) {
        this(className, Set.of(methods));
    }

    /** The class with a {@link GateCall} at the start of those methods. Throws unless all of them have code. */
    ClassDefinition gated() throws IOException, ClassNotFoundException, NoSuchMethodException {
        Class<?> type = Class.forName(className, false, ClassLoader.getPlatformClassLoader());
        Gating gating = new Gating();
        byte[] bytes;
        try (InputStream original = type.getModule().getResourceAsStream(className.replace('.', '/') + ".class")) {
            bytes = ClassFile.of().transformClass(ClassFile.of().parse(original.readAllBytes()), gating);
        }
        if (!gating.missing.isEmpty()) {
            throw new NoSuchMethodException(className + " lacks " + gating.missing);
        }
        return new ClassDefinition(type, bytes);
    }

    private final class Gating implements ClassTransform {
        private final Set<String> missing = new TreeSet<>(methods);

        @Override
        public void accept(ClassBuilder builder, ClassElement element) {
            if (element instanceof MethodModel method
                    && methods.contains(method.methodName().stringValue())
                    && method.code().isPresent()) {
                missing.remove(method.methodName().stringValue());
                builder.transformMethod(method, MethodTransform.transformingCode(new GateCall()));
            } else {
                builder.with(element);
            }
        }
    }
}
