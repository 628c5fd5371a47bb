package dev.cellj.sandbox;

import dev.cellj.api.Body;
import dev.cellj.sandbox.Hooks.Operand;
import java.io.Closeable;
import java.io.PrintStream;
import java.io.Reader;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodType;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.BaseStream;

/** Writes one call with its guards before it, and the charges for its time and its result after it. */
record MeteredCall(CodeBuilder code, Hooks hooks, InvokeInstruction call) {
    /** Calls that take constant time and keep nothing, and are common in tight loops. */
    private static final Set<Class<?>> FREE_CLASSES =
            Set.of(Math.class, StrictMath.class, Integer.class, Long.class, Double.class, Character.class);

    private static final Set<String> FREE_STRING_METHODS = Set.of("charAt", "length", "isEmpty");

    void write(Hierarchy hierarchy) {
        List<Member> members =
                hierarchy.resolve(Checker.reference(call.method())).hostMembers();
        if (!members.isEmpty()) {
            toHost(members.getFirst());
        } else if (call.opcode() == Opcode.INVOKEINTERFACE) {
            toOwnInterface();
        } else {
            code.with(call);
        }
    }

    private void toOwnInterface() {
        showReceiver("pauseIfStub");
        Hooks.call(hooks.tally(code.with(call)), "resume");
    }

    private void showReceiver(String hook) {
        List<Operand> operands = spill();
        operands.getFirst().load(hooks.tally(code));
        Hooks.call(code, hook);
        operands.forEach(operand -> operand.load(code));
    }

    private void toHost(Member member) {
        List<Method> guards = Guards.of(member);
        guard(guards.stream().filter(guard -> !Guards.replacesCall(guard)).toList());
        if (mayWait(member.getDeclaringClass())) {
            Hooks.call(hooks.tally(code), "pause");
        } else if (member instanceof Method
                && call.opcode() != Opcode.INVOKESTATIC
                && isByteStream(member.getDeclaringClass())) {
            showReceiver("pauseUnlessInMemory");
        }
        guards.stream()
                .filter(Guards::replacesCall)
                .findFirst()
                .ifPresentOrElse(guard -> Hooks.call(code, guard), () -> code.with(call));
        if (!isFree(member)) {
            Hooks.call(hooks.tally(code), "called");
        }
        if (member instanceof Method method) {
            result(method);
        }
    }

    private void guard(List<Method> guards) {
        if (guards.isEmpty()) {
            return;
        }
        List<Operand> operands = spill();
        for (Method guard : guards) {
            if (Guards.every(guard) > 0) {
                guardEach(guard, operands);
                continue;
            }
            List<Operand> taken = operands.subList(0, guard.getParameterCount());
            taken.forEach(operand -> operand.load(code));
            Hooks.call(code, guard);
            if (guard.getReturnType() != void.class) {
                taken.getLast().store(code);
            }
        }
        operands.forEach(operand -> operand.load(code));
    }

    private void guardEach(Method guard, List<Operand> operands) {
        for (int i = 0; i < operands.size(); i += Guards.every(guard)) {
            if (guard.getParameterTypes()[0] == Object.class
                    ? operands.get(i).kind() == TypeKind.REFERENCE
                    : call.typeSymbol().parameterType(i).isArray()) {
                operands.get(i).load(code);
                Hooks.call(code, guard);
            }
        }
    }

    private void result(Method method) {
        Class<?> type = method.getReturnType();
        if (BaseStream.class.isAssignableFrom(type)) {
            if (call.opcode() == Opcode.INVOKESTATIC
                    || !BaseStream.class.isAssignableFrom(method.getDeclaringClass())) {
                Hooks.call(code, "stepped");
                code.checkcast(call.typeSymbol().returnType());
            }
        } else if (isLikelyNew(type) || method.getName().equals("clone")) {
            Hooks.call(hooks.tally(code.dup()), "made");
        }
    }

    /** An erased type is an element that was there before, a builder returns itself, and a box is paid for by its slot. */
    private static boolean isLikelyNew(Class<?> type) {
        return !MethodType.methodType(type).unwrap().returnType().isPrimitive()
                && type != Object.class
                && !Appendable.class.isAssignableFrom(type);
    }

    private static boolean isFree(Member member) {
        Class<?> owner = member.getDeclaringClass();
        if (owner == String.class) {
            return FREE_STRING_METHODS.contains(member.getName());
        }
        return member instanceof Method method
                ? FREE_CLASSES.contains(owner)
                        && !List.of(method.getParameterTypes()).contains(String.class)
                : owner == Object.class || owner == Record.class;
    }

    /** CellJ's services are interfaces; a body may wait for its bytes. */
    private static boolean mayWait(Class<?> owner) {
        return (owner.isInterface() && owner.getName().startsWith("dev.cellj.")) || owner == Body.class;
    }

    private static boolean isByteStream(Class<?> owner) {
        return Closeable.class.isAssignableFrom(owner)
                && owner != PrintStream.class
                && !Reader.class.isAssignableFrom(owner);
    }

    /** An object under construction stays on the stack, since it may not be passed anywhere. */
    private List<Operand> spill() {
        List<ClassDesc> types = new ArrayList<>(call.typeSymbol().parameterList());
        if (call.opcode() != Opcode.INVOKESTATIC && !call.name().equalsString(ConstantDescs.INIT_NAME)) {
            types.addFirst(call.owner().asSymbol());
        }
        return hooks.spill(code, types);
    }
}
