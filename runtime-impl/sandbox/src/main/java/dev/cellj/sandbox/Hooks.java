package dev.cellj.sandbox;

import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.cellj.sandbox.metering.Tally;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Writes calls to the {@link Tally} into one method.
 *
 * @param tallySlot the local variable that holds the tally
 * @param scratchSlot the first local variable that is free for operands
 */
record Hooks(int tallySlot, int scratchSlot) {
    /** An operand that was moved from the stack to a local variable. */
    record Operand(TypeKind kind, int slot) {
        void load(CodeBuilder code) {
            code.loadLocal(kind, slot);
        }

        void store(CodeBuilder code) {
            code.storeLocal(kind, slot);
        }
    }

    private static final Map<String, Method> TALLY = Stream.of(Tally.class.getDeclaredMethods())
            .filter(method -> Modifier.isPublic(method.getModifiers()))
            .collect(toUnmodifiableMap(Method::getName, method -> method));

    /** Calls the tally's method of that name on the operands that are on the stack. */
    static void call(CodeBuilder code, String name) {
        call(code, Objects.requireNonNull(TALLY.get(name), name));
    }

    static void call(CodeBuilder code, Method method) {
        var type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
        code.invoke(
                Modifier.isStatic(method.getModifiers()) ? Opcode.INVOKESTATIC : Opcode.INVOKEVIRTUAL,
                ClassDesc.of(method.getDeclaringClass().getName()),
                method.getName(),
                MethodTypeDesc.ofDescriptor(type.descriptorString()),
                false);
    }

    CodeBuilder tally(CodeBuilder code) {
        return code.aload(tallySlot);
    }

    void allocate(CodeBuilder code, long bytes) {
        call(tally(code).loadConstant(bytes), "allocate");
    }

    /** Takes operands of these types off the stack, so that they can be read in any order. */
    List<Operand> spill(CodeBuilder code, List<ClassDesc> types) {
        List<Operand> operands = new ArrayList<>();
        int slot = scratchSlot;
        for (ClassDesc type : types) {
            TypeKind kind = TypeKind.from(type);
            operands.add(new Operand(kind, slot));
            slot += kind.slotSize();
        }
        operands.reversed().forEach(operand -> operand.store(code));
        return operands;
    }
}
