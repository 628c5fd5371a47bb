package dev.cellj.gate;

import static java.lang.constant.ConstantDescs.BSM_INVOKE;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_MethodHandle;
import static java.lang.constant.ConstantDescs.CD_MethodHandles;
import static java.lang.constant.ConstantDescs.CD_MethodHandles_Lookup;
import static java.lang.constant.ConstantDescs.CD_MethodType;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.MTD_void;
import static java.lang.constant.DirectMethodHandleDesc.Kind.STATIC;
import static java.lang.constant.DirectMethodHandleDesc.Kind.VIRTUAL;

import dev.cellj.spi.ForeignIo;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;

/**
 * Starts a method with a call to {@link ForeignIo#beforeSend}.
 *
 * <p>The JDK's class loaders cannot see that class, so the call goes through a dynamic constant, which the JVM works out
 * once and the JIT compiler inlines. No module is opened, and the boot class path, which class data sharing depends on,
 * stays as it is.
 */
final class GateCall implements CodeTransform {
    private static final ConstantDesc BEFORE_SEND = beforeSend();

    @Override
    public void atStart(CodeBuilder code) {
        code.ldc(BEFORE_SEND).invokevirtual(CD_MethodHandle, "invokeExact", MTD_void);
    }

    @Override
    public void accept(CodeBuilder code, CodeElement element) {
        code.with(element);
    }

    /** {@code publicLookup().findStatic(getSystemClassLoader().loadClass(...), "beforeSend", methodType(void))}. */
    private static ConstantDesc beforeSend() {
        ClassDesc classLoader = ClassDesc.of("java.lang.ClassLoader");
        ConstantDesc loader = resultOf(method(STATIC, classLoader, "getSystemClassLoader", classLoader));
        ConstantDesc foreignIo = resultOf(
                method(VIRTUAL, classLoader, "loadClass", CD_Class, CD_String), loader, ForeignIo.class.getName());
        ConstantDesc lookup = resultOf(method(STATIC, CD_MethodHandles, "publicLookup", CD_MethodHandles_Lookup));
        return resultOf(
                method(
                        VIRTUAL,
                        CD_MethodHandles_Lookup,
                        "findStatic",
                        CD_MethodHandle,
                        CD_Class,
                        CD_String,
                        CD_MethodType),
                lookup,
                foreignIo,
                "beforeSend",
                MTD_void);
    }

    private static DirectMethodHandleDesc method(
            DirectMethodHandleDesc.Kind kind, ClassDesc owner, String name, ClassDesc result, ClassDesc... parameters) {
        return MethodHandleDesc.ofMethod(kind, owner, name, MethodTypeDesc.of(result, parameters));
    }

    private static ConstantDesc resultOf(DirectMethodHandleDesc method, ConstantDesc... arguments) {
        List<ConstantDesc> call = new ArrayList<>(List.of(arguments));
        call.addFirst(method);
        return DynamicConstantDesc.ofNamed(
                BSM_INVOKE,
                method.methodName(),
                method.invocationType().returnType(),
                call.toArray(new ConstantDesc[0]));
    }
}
