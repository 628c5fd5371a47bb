package dev.cellj.sandbox;

import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Member;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what names in bytecode refer to, through the code's own classes and on into the host's. Not thread-safe. */
final class Hierarchy implements ClassHierarchyResolver {
    /** A field or method as an instruction names it. */
    record Reference(ClassDesc owner, String name, String descriptor) {
        Reference in(ClassDesc other) {
            return new Reference(other, name, descriptor);
        }
    }

    /** Whether a reference leads anywhere, and every member of the host to which it may lead. */
    record Resolution(boolean exists, List<Member> hostMembers) {}

    private static final ClassValue<Map<String, Member>> DECLARED = new ClassValue<>() {
        @Override
        protected Map<String, Member> computeValue(Class<?> type) {
            Map<String, Member> members = new HashMap<>();
            for (var field : type.getDeclaredFields()) {
                members.put(field.getName() + field.getType().descriptorString(), field);
            }
            for (var method : type.getDeclaredMethods()) {
                var signature = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
                members.put(method.getName() + signature.descriptorString(), method);
            }
            for (var constructor : type.getDeclaredConstructors()) {
                var signature = MethodType.methodType(void.class, constructor.getParameterTypes());
                members.put(ConstantDescs.INIT_NAME + signature.descriptorString(), constructor);
            }
            return members;
        }
    };

    private final Map<String, ClassModel> own;
    private final Map<Reference, Resolution> resolved = new HashMap<>();

    Hierarchy(Map<String, ClassModel> classesByBinaryName) {
        own = classesByBinaryName;
    }

    static String binaryName(ClassDesc type) {
        String descriptor = type.descriptorString();
        return type.isClassOrInterface()
                ? descriptor.substring(1, descriptor.length() - 1).replace('/', '.')
                : type.displayName();
    }

    static Optional<Class<?>> hostClass(ClassDesc type) {
        try {
            return Optional.of(Realm.hostClass(binaryName(type)));
        } catch (ClassNotFoundException _) {
            return Optional.empty();
        }
    }

    Optional<ClassModel> ownClass(ClassDesc type) {
        return Optional.ofNullable(own.get(binaryName(type)));
    }

    /** The class and those of its supertypes that belong to the code. */
    Set<ClassModel> ownAncestry(ClassDesc type) {
        Set<ClassModel> found = new LinkedHashSet<>();
        collectAncestry(type, found);
        return found;
    }

    private void collectAncestry(ClassDesc type, Set<ClassModel> found) {
        if (ownClass(type).filter(found::add).isPresent()) {
            supertypes(type).forEach(parent -> collectAncestry(parent, found));
        }
    }

    Resolution resolve(Reference reference) {
        Resolution resolution = resolved.get(reference);
        if (resolution == null) {
            resolution = search(reference);
            resolved.put(reference, resolution);
        }
        return resolution;
    }

    /** Follows every supertype, which finds whatever the JVM's order of preference could select. */
    private Resolution search(Reference reference) {
        if (ownClass(reference.owner())
                .filter(model -> declares(model, reference))
                .isPresent()) {
            return new Resolution(true, List.of());
        }
        Optional<Member> declared = hostClass(reference.owner())
                .map(type -> DECLARED.get(type).get(reference.name() + reference.descriptor()));
        if (declared.isPresent()) {
            return new Resolution(true, List.of(declared.get()));
        }
        boolean exists = false;
        Set<Member> members = new LinkedHashSet<>();
        for (ClassDesc parent : supertypes(reference.owner())) {
            Resolution inherited = resolve(reference.in(parent));
            exists |= inherited.exists();
            members.addAll(inherited.hostMembers());
        }
        return new Resolution(exists, List.copyOf(members));
    }

    private static boolean declares(ClassModel model, Reference reference) {
        return model.methods().stream()
                        .anyMatch(method -> method.methodName().equalsString(reference.name())
                                && method.methodType().equalsString(reference.descriptor()))
                || model.fields().stream()
                        .anyMatch(field -> field.fieldName().equalsString(reference.name())
                                && field.fieldType().equalsString(reference.descriptor()));
    }

    /** The direct supertypes, the superclass first. */
    List<ClassDesc> supertypes(ClassDesc type) {
        if (type.isArray()) {
            return List.of(ConstantDescs.CD_Object);
        }
        List<ClassDesc> parents = new ArrayList<>();
        ownClass(type)
                .ifPresent(model -> Stream.concat(model.superclass().stream(), model.interfaces().stream())
                        .map(ClassEntry::asSymbol)
                        .forEach(parents::add));
        hostClass(type)
                .ifPresent(host -> Stream.concat(
                                Stream.ofNullable(host.isInterface() ? Object.class : host.getSuperclass()),
                                Stream.of(host.getInterfaces()))
                        .map(parent -> ClassDesc.of(parent.getName()))
                        .forEach(parents::add));
        return parents;
    }

    @Override
    @SuppressWarnings("NullAway") // The resolver's contract: null for an unknown class, and for Object's superclass.
    public @Nullable ClassHierarchyInfo getClassInfo(ClassDesc type) {
        return ownClass(type)
                .map(model -> model.flags().has(AccessFlag.INTERFACE))
                .or(() -> hostClass(type).map(Class::isInterface))
                .map(isInterface -> isInterface
                        ? ClassHierarchyInfo.ofInterface()
                        : ClassHierarchyInfo.ofClass(
                                supertypes(type).stream().findFirst().orElse(null)))
                .orElse(null);
    }
}
