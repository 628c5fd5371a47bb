package dev.cellj.sandbox;

import dev.cellj.sandbox.Hierarchy.Reference;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LineNumber;
import java.lang.classfile.instruction.MonitorInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodHandleDesc;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Member;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.BaseStream;
import java.util.stream.Stream;

/**
 * Lists what one class does that an isolate forbids.
 *
 * <p>Bytecode reaches the host only by naming a member in an instruction or in a constant, or by inheriting one. All
 * three are resolved to the declaring class and held against the {@link AllowList}.
 */
final class Checker {
    /** With a Jakarta annotation of its own making, code could have JSON-B reflect on its behalf. */
    private static final List<String> RESERVED =
            List.of("java.", "javax.", "jakarta.", "jdk.", "sun.", "com.sun.", "dev.cellj.");
    /** What javac builds the labels of a switch on qualified enum constants from. */
    private static final Set<String> ENUM_LABEL_FACTORIES =
            Set.of("java.lang.constant.ClassDesc.of", "java.lang.Enum$EnumDesc.of");

    private final Set<String> problems = new LinkedHashSet<>();
    private final Hierarchy hierarchy;
    private String place;
    private String line = "";

    private Checker(String name, Hierarchy hierarchy) {
        this.hierarchy = hierarchy;
        place = name;
    }

    static Set<String> check(String name, ClassModel model, Hierarchy hierarchy) {
        var checker = new Checker(name, hierarchy);
        checker.declaration(name, model);
        model.methods().forEach(method -> checker.method(name, method));
        return checker.problems;
    }

    static String qualifiedName(DirectMethodHandleDesc handle) {
        return Hierarchy.binaryName(handle.owner()) + "." + handle.methodName();
    }

    static boolean makesLambda(InvokeDynamicInstruction site) {
        return switch (qualifiedName(site.bootstrapMethod())) {
            case "java.lang.invoke.LambdaMetafactory.metafactory",
                    "java.lang.invoke.LambdaMetafactory.altMetafactory" -> true;
            default -> false;
        };
    }

    static boolean makesRecordMethod(InvokeDynamicInstruction site) {
        return qualifiedName(site.bootstrapMethod()).equals("java.lang.runtime.ObjectMethods.bootstrap");
    }

    static Reference reference(DirectMethodHandleDesc handle) {
        return new Reference(handle.owner(), handle.methodName(), handle.lookupDescriptor());
    }

    static Reference reference(MemberRefEntry entry) {
        return new Reference(
                entry.owner().asSymbol(),
                entry.name().stringValue(),
                entry.type().stringValue());
    }

    private void declaration(String name, ClassModel model) {
        ClassDesc self = model.thisClass().asSymbol();
        if (!Hierarchy.binaryName(self).equals(name)) {
            report("holds the class " + Hierarchy.binaryName(self) + ". Store each class under its own name.");
            return;
        }
        if (RESERVED.stream().anyMatch(name::startsWith)) {
            report("is in a package of the JDK or of CellJ. Move it to a package of your own.");
        }
        if (model.majorVersion() < ClassFile.JAVA_8_VERSION) {
            report("was compiled for a Java before 8. Compile it again.");
        }
        hierarchy.supertypes(self).forEach(this::type);
        if (hierarchy.supertypes(self).stream()
                .flatMap(parent -> Hierarchy.hostClass(parent).stream())
                .anyMatch(BaseStream.class::isAssignableFrom)) {
            report("implements a stream, which could claim to be parallel. Return one of the JDK's streams.");
        }
        model.methods().forEach(method -> refuseDecoy(self, method));
        if (!model.flags().has(AccessFlag.INTERFACE)) {
            hierarchy.ownAncestry(self).stream()
                    .filter(ancestor -> ancestor.flags().has(AccessFlag.INTERFACE))
                    .flatMap(ancestor -> ancestor.methods().stream())
                    .forEach(method -> implementation(self, method));
        }
    }

    /** A virtual call skips a private or static method, and would land on the inherited one that this check took it for. */
    private void refuseDecoy(ClassDesc self, MethodModel method) {
        String name = method.methodName().stringValue();
        if (name.startsWith("<")
                || !(method.flags().has(AccessFlag.PRIVATE) || method.flags().has(AccessFlag.STATIC))) {
            return;
        }
        hierarchy.supertypes(self).stream()
                .flatMap(parent ->
                        hierarchy
                                .resolve(new Reference(
                                        parent, name, method.methodType().stringValue()))
                                .hostMembers()
                                .stream())
                .filter(member -> !member.accessFlags().contains(AccessFlag.STATIC)
                        && !member.accessFlags().contains(AccessFlag.PRIVATE))
                .forEach(
                        hidden -> report("hides " + describe(hidden) + " with a private or static method. Rename it."));
    }

    /** A call through the code's own interface names nothing of the host, but may land on an inherited method. */
    private void implementation(ClassDesc self, MethodModel method) {
        var reference = new Reference(
                self, method.methodName().stringValue(), method.methodType().stringValue());
        for (Member inherited : hierarchy.resolve(reference).hostMembers()) {
            if (!AllowList.allows(inherited) || (isInherited(inherited) && Guards.isGuarded(inherited))) {
                report("implements a method of its interface by inheriting " + describe(inherited)
                        + ". Declare the method in the class.");
            }
        }
    }

    private static boolean isInherited(Member member) {
        return member.getDeclaringClass() != Object.class
                && !member.accessFlags().contains(AccessFlag.ABSTRACT);
    }

    private void method(String className, MethodModel method) {
        place = className + "." + method.methodName().stringValue();
        line = "";
        if (method.flags().has(AccessFlag.NATIVE)) {
            report("is native. Write it in Java.");
        }
        if (method.methodName().equalsString("finalize") && method.methodType().equalsString("()V")) {
            report("is a finalizer. Use try-with-resources.");
        }
        method.code().ifPresent(code -> {
            int locals = ((CodeAttribute) code).maxLocals();
            code.forEach(element -> instruction(element, locals));
        });
    }

    private void instruction(CodeElement element, int locals) {
        switch (element) {
            case LineNumber number -> line = ", line " + number.line();
            case InvokeInstruction call -> member(reference(call.method()));
            case FieldInstruction access -> member(reference(access.field()));
            case ConstantInstruction load -> constant(load.constantValue());
            case InvokeDynamicInstruction site -> callSite(site);
            case MonitorInstruction monitor
            when monitor.opcode() == Opcode.MONITORENTER ->
                report("has a synchronized block, which could lock an object that the host shares. "
                        + "Use a synchronized method or java.util.concurrent.atomic.");
            case StoreInstruction store -> local(store.slot() + store.typeKind().slotSize(), locals);
            case IncrementInstruction increment -> local(increment.slot() + 1, locals);
            default -> {}
        }
    }

    /** The meter keeps its state in the slots after the method's own. */
    private void local(int needed, int declared) {
        if (needed > declared) {
            report("writes a local variable that it does not declare. Compile it again.");
        }
    }

    private void callSite(InvokeDynamicInstruction site) {
        String bootstrap = qualifiedName(site.bootstrapMethod());
        boolean takesHandles = makesLambda(site) || makesRecordMethod(site);
        if (!takesHandles
                && Stream.of("java.lang.invoke.StringConcatFactory.", "java.lang.runtime.SwitchBootstraps.")
                        .noneMatch(bootstrap::startsWith)) {
            forbidden("the bootstrap method ", bootstrap);
        }
        for (ConstantDesc argument : site.bootstrapArgs()) {
            if (takesHandles && argument instanceof DirectMethodHandleDesc handle) {
                member(reference(handle));
                // Only a lambda's handle is rewritten; a record's are the getters of its own fields.
                if (!makesLambda(site) && handle.kind() != DirectMethodHandleDesc.Kind.GETTER) {
                    constant(handle);
                }
            } else {
                constant(argument);
            }
        }
    }

    private void constant(ConstantDesc constant) {
        switch (constant) {
            case ClassDesc type -> type(type);
            case MethodHandleDesc handle -> report("uses the constant " + handle + ". Call the method directly.");
            case DynamicConstantDesc<?> dynamic when !dynamic.equals(ConstantDescs.NULL) -> dynamicConstant(dynamic);
            default -> {}
        }
    }

    private void dynamicConstant(DynamicConstantDesc<?> constant) {
        String bootstrap = qualifiedName(constant.bootstrapMethod());
        List<ConstantDesc> arguments = constant.bootstrapArgsList();
        if (bootstrap.equals("java.lang.invoke.ConstantBootstraps.invoke")
                && !arguments.isEmpty()
                && arguments.getFirst() instanceof DirectMethodHandleDesc factory
                && ENUM_LABEL_FACTORIES.contains(qualifiedName(factory))) {
            arguments.stream().skip(1).forEach(this::constant);
        } else {
            forbidden("a dynamic constant made by ", bootstrap);
        }
    }

    private void type(ClassDesc type) {
        if (type.isArray()) {
            type(type.componentType());
        } else if (!type.isPrimitive()
                && hierarchy.ownClass(type).isEmpty()
                && Hierarchy.hostClass(type).filter(AllowList::allows).isEmpty()) {
            forbidden("", Hierarchy.binaryName(type));
        }
    }

    private void member(Reference reference) {
        var resolution = hierarchy.resolve(reference);
        if (!resolution.exists()) {
            forbidden("", Hierarchy.binaryName(reference.owner()) + "." + reference.name());
        }
        resolution.hostMembers().stream()
                .filter(member -> !AllowList.allows(member))
                .findFirst()
                .ifPresent(member -> forbidden("", describe(member)));
    }

    private static String describe(Member member) {
        return member.getDeclaringClass().getName() + "." + AllowList.name(member) + AllowList.parameters(member);
    }

    private void forbidden(String kind, String name) {
        report("uses " + kind + name + ", which is not available. " + AllowList.advice(name));
    }

    private void report(String problem) {
        problems.add(place + line + ": " + problem);
    }
}
