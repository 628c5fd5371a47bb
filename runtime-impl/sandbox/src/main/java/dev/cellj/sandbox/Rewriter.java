package dev.cellj.sandbox;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassElement;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.MethodModel;
import java.lang.classfile.MethodTransform;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DirectMethodHandleDesc.Kind;
import java.lang.constant.DynamicCallSiteDesc;
import java.lang.constant.MethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.List;

/**
 * Meters every method of one checked class. A method reference that may lead to the host becomes a method of the class
 * too, so that it is guarded and counted like any call, even when only the JDK invokes it.
 */
final class Rewriter implements ClassTransform {
    private record Bridge(String name, MethodTypeDesc type, DirectMethodHandleDesc target) {}

    /** Where the implementation stands among the arguments of both lambda bootstrap methods. */
    private static final int IMPLEMENTATION = 1;

    private final List<Bridge> bridges = new ArrayList<>();
    private final ClassModel model;
    private final Hierarchy hierarchy;

    private Rewriter(ClassModel model, Hierarchy hierarchy) {
        this.model = model;
        this.hierarchy = hierarchy;
    }

    static byte[] rewrite(ClassModel model, Hierarchy hierarchy) {
        return ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(hierarchy))
                .transformClass(model, new Rewriter(model, hierarchy));
    }

    @Override
    public void accept(ClassBuilder builder, ClassElement element) {
        if (element instanceof MethodModel method) {
            // A method with a long jump is written twice, and each pass needs fresh state.
            CodeTransform metered = CodeTransform.ofStateful(() -> new MeteredMethod(hierarchy));
            CodeTransform bridged = this::bridgeReference;
            builder.transformMethod(method, MethodTransform.transformingCode(bridged.andThen(metered)));
        } else {
            builder.with(element);
        }
    }

    @Override
    public void atEnd(ClassBuilder builder) {
        for (Bridge bridge : bridges) {
            builder.withMethodBody(
                    bridge.name(),
                    bridge.type(),
                    ClassFile.ACC_PRIVATE | ClassFile.ACC_STATIC | ClassFile.ACC_SYNTHETIC,
                    code -> code.transforming(new MeteredMethod(hierarchy), body -> forward(body, bridge)));
        }
    }

    private void bridgeReference(CodeBuilder code, CodeElement element) {
        if (!(element instanceof InvokeDynamicInstruction site
                && Checker.makesLambda(site)
                && site.bootstrapArgs().get(IMPLEMENTATION) instanceof DirectMethodHandleDesc target
                && mayReachHost(target))) {
            code.with(element);
            return;
        }
        // A static implementation must take captured values by exactly their types.
        MethodTypeDesc type = target.invocationType();
        for (int i = 0; i < site.typeSymbol().parameterCount(); i++) {
            type = type.changeParameterType(i, site.typeSymbol().parameterType(i));
        }
        var bridge = new Bridge("metered-reference-" + bridges.size(), type, target);
        bridges.add(bridge);

        Kind kind = model.flags().has(AccessFlag.INTERFACE) ? Kind.INTERFACE_STATIC : Kind.STATIC;
        ConstantDesc[] arguments = site.bootstrapArgs().toArray(ConstantDesc[]::new);
        arguments[IMPLEMENTATION] =
                MethodHandleDesc.ofMethod(kind, model.thisClass().asSymbol(), bridge.name(), type);
        code.invokedynamic(DynamicCallSiteDesc.of(
                site.bootstrapMethod(), site.name().stringValue(), site.typeSymbol(), arguments));
    }

    private boolean mayReachHost(DirectMethodHandleDesc target) {
        return target.kind() == Kind.INTERFACE_VIRTUAL
                || target.kind() == Kind.CONSTRUCTOR
                || !hierarchy.resolve(Checker.reference(target)).hostMembers().isEmpty();
    }

    private static void forward(CodeBuilder code, Bridge bridge) {
        DirectMethodHandleDesc target = bridge.target();
        if (target.kind() == Kind.CONSTRUCTOR) {
            code.new_(target.owner()).dup();
        }
        for (int i = 0; i < bridge.type().parameterCount(); i++) {
            code.loadLocal(TypeKind.from(bridge.type().parameterType(i)), code.parameterSlot(i));
        }
        Opcode opcode = switch (target.kind()) {
            case STATIC, INTERFACE_STATIC -> Opcode.INVOKESTATIC;
            case VIRTUAL -> Opcode.INVOKEVIRTUAL;
            case INTERFACE_VIRTUAL -> Opcode.INVOKEINTERFACE;
            case CONSTRUCTOR, SPECIAL, INTERFACE_SPECIAL -> Opcode.INVOKESPECIAL;
            case GETTER, SETTER, STATIC_GETTER, STATIC_SETTER ->
                throw new IllegalArgumentException("a field cannot implement a lambda");
        };
        var type = MethodTypeDesc.ofDescriptor(target.lookupDescriptor());
        code.invoke(opcode, target.owner(), target.methodName(), type, target.isOwnerInterface())
                .return_(TypeKind.from(bridge.type().returnType()));
    }
}
