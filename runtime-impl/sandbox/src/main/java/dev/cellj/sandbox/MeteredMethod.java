package dev.cellj.sandbox;

import static dev.cellj.sandbox.metering.Sizes.OBJECT_BYTES;
import static dev.cellj.sandbox.metering.Sizes.REFERENCE_BYTES;

import dev.cellj.sandbox.Hooks.Operand;
import dev.cellj.sandbox.metering.OutputGuards;
import dev.cellj.sandbox.metering.Sizes;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.NewMultiArrayInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.NewPrimitiveArrayInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Rewrites one method so that every cycle in it, and every allocation, passes through the thread's tally.
 *
 * <p>A cycle needs a backward jump, a call or an exception handler. Each handler is entered through a gate at the end
 * of the method, outside every {@code try} range: when a gate throws, nothing in the method can catch it.
 */
final class MeteredMethod implements CodeTransform {
    /** An object of the JDK, whose fields and first buffer are not known here. */
    private static final int HOST_OBJECT_BYTES = 48;

    private final Set<Label> passed = new HashSet<>();
    private final Map<Label, Label> gatesByHandler = new LinkedHashMap<>();
    private final Hierarchy hierarchy;
    private Hooks hooks = new Hooks(0, 0);
    private int frameSlot;
    private int lapsSlot;

    MeteredMethod(Hierarchy hierarchy) {
        this.hierarchy = hierarchy;
    }

    @Override
    public void atStart(CodeBuilder code) {
        int tallySlot = code.allocateLocal(TypeKind.REFERENCE);
        frameSlot = code.allocateLocal(TypeKind.INT);
        lapsSlot = code.allocateLocal(TypeKind.INT);
        hooks = new Hooks(tallySlot, lapsSlot + 1);
        Hooks.call(code, "current");
        Hooks.call(code.dup().astore(tallySlot), "enter");
        code.istore(frameSlot).bipush(Byte.MAX_VALUE).istore(lapsSlot);
    }

    @Override
    public void accept(CodeBuilder code, CodeElement element) {
        switch (element) {
            case ExceptionCatch handler ->
                code.exceptionCatch(
                        handler.tryStart(),
                        handler.tryEnd(),
                        gatesByHandler.computeIfAbsent(handler.handler(), _ -> code.newLabel()),
                        handler.catchType());
            case LabelTarget target -> {
                passed.add(target.label());
                code.with(target);
            }
            case InvokeInstruction call -> new MeteredCall(code, hooks, call).write(hierarchy);
            case InvokeDynamicInstruction site -> callSite(code, site);
            case FieldInstruction field
            when field.owner().name().equalsString("java/lang/System") ->
                // The allow-list leaves only out and err.
                code.invokestatic(
                        ClassDesc.of(OutputGuards.class.getName()), "out", MethodTypeDesc.of(field.typeSymbol()));
            case Instruction instruction -> {
                before(code, instruction);
                code.with(instruction);
            }
            default -> code.with(element);
        }
    }

    @Override
    public void atEnd(CodeBuilder code) {
        gatesByHandler.forEach((handler, gate) -> {
            Hooks.call(hooks.tally(code.labelBinding(gate).dup()).iload(frameSlot), "caught");
            code.goto_(handler);
        });
    }

    private void before(CodeBuilder code, Instruction instruction) {
        switch (instruction) {
            case BranchInstruction jump -> lap(code, jump.target(), List.of());
            case TableSwitchInstruction jump -> lap(code, jump.defaultTarget(), jump.cases());
            case LookupSwitchInstruction jump -> lap(code, jump.defaultTarget(), jump.cases());
            case ReturnInstruction _ -> Hooks.call(hooks.tally(code).iload(frameSlot), "leave");
            case NewObjectInstruction object ->
                hooks.allocate(code, objectBytes(object.className().asSymbol()));
            case NewPrimitiveArrayInstruction array ->
                arrays(code, 1, array.typeKind().upperBound().arrayType());
            case NewReferenceArrayInstruction _ -> arrays(code, 1, ConstantDescs.CD_Object.arrayType());
            case NewMultiArrayInstruction array ->
                arrays(code, array.dimensions(), array.arrayType().asSymbol());
            default -> {}
        }
    }

    private void lap(CodeBuilder code, Label target, List<SwitchCase> cases) {
        if (passed.contains(target) || cases.stream().map(SwitchCase::target).anyMatch(passed::contains)) {
            Hooks.call(hooks.tally(code).iload(lapsSlot), "lap");
            code.istore(lapsSlot);
        }
    }

    private long objectBytes(ClassDesc type) {
        if (hierarchy.ownClass(type).isEmpty()) {
            return HOST_OBJECT_BYTES;
        }
        long fields = hierarchy.ownAncestry(type).stream()
                .flatMap(model -> model.fields().stream())
                .filter(field -> !field.flags().has(AccessFlag.STATIC))
                .count();
        return OBJECT_BYTES + fields * REFERENCE_BYTES;
    }

    private void arrays(CodeBuilder code, int dimensions, ClassDesc arrayType) {
        List<Operand> lengths = hooks.spill(code, Collections.nCopies(dimensions, ConstantDescs.CD_int));
        ClassDesc element = arrayType;
        code.lconst_1();
        for (Operand length : lengths) {
            element = element.componentType();
            length.load(code);
            Hooks.call(hooks.tally(code.loadConstant(Sizes.elementBytes(TypeKind.from(element)))), "arrays");
        }
        code.pop2();
        lengths.forEach(length -> length.load(code));
    }

    /** A record's generated methods hand each component to the JDK. */
    private void components(CodeBuilder code, InvokeDynamicInstruction site) {
        List<Operand> operands = hooks.spill(code, site.typeSymbol().parameterList());
        for (ConstantDesc argument : site.bootstrapArgs()) {
            if (argument instanceof DirectMethodHandleDesc getter
                    && !getter.invocationType().returnType().isPrimitive()) {
                operands.getFirst().load(code);
                code.getfield(
                        getter.owner(),
                        getter.methodName(),
                        getter.invocationType().returnType());
                Hooks.call(code, site.name().equalsString("toString") ? "printing" : "comparing");
            }
        }
        operands.forEach(operand -> operand.load(code));
    }

    private void callSite(CodeBuilder code, InvokeDynamicInstruction site) {
        MethodTypeDesc type = site.typeSymbol();
        if (Checker.makesRecordMethod(site)) {
            components(code, site);
        }
        if (type.returnType().equals(ConstantDescs.CD_String)) {
            List<Operand> parts = hooks.spill(code, type.parameterList());
            code.lconst_0();
            parts.stream().filter(part -> part.kind() == TypeKind.REFERENCE).forEach(part -> {
                part.load(code);
                Hooks.call(code, "joining");
            });
            code.pop2();
            parts.forEach(part -> part.load(code));
            Hooks.call(hooks.tally(code.with(site).dup()), "made");
            return;
        }
        if (Checker.makesLambda(site) && type.parameterCount() > 0) {
            hooks.allocate(code, OBJECT_BYTES + (long) type.parameterCount() * REFERENCE_BYTES);
        }
        code.with(site);
    }
}
