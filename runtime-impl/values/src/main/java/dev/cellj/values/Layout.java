package dev.cellj.values;

import dev.cellj.api.CellId;
import dev.cellj.api.ErrorCode;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What reflection says of one class. Immutable. A layout hangs on its class and refers only to classes that the class
 * itself refers to, so it never keeps a Worker's loader alive.
 */
final class Layout {
    /** Holds a sealed member's name. No component can be called this. */
    static final String TAG_KEY = "@type";
    /** Holds a sealed member's name in JSON, unless a component has taken it. */
    static final String JSON_TAG_KEY = "type";
    /** Holds the constant of an enum that is a sealed member. */
    static final String CONSTANT_KEY = "name";

    private static final ClassValue<Layout> CACHE = new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
            return new Layout(type);
        }
    };

    private final Class<?> type;
    private final Kind kind;
    private final List<Property> properties;
    private final @Nullable Constructor<?> constructor;
    private final Map<String, Object> constants = new HashMap<>();
    private final Map<String, Set<Class<?>>> members = new TreeMap<>();
    /** The members of every sealed interface that this record or enum belongs to, itself included. */
    private final Map<String, Set<Class<?>>> relatives = new HashMap<>();

    private Layout(Class<?> type) {
        this.type = type;
        if (type.isRecord()) {
            RecordComponent[] components = type.getRecordComponents();
            properties = Arrays.stream(components)
                    .map(part -> new Property(part.getName(), part.getGenericType(), part.getAccessor(), null))
                    .toList();
            constructor = constructor(
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
        } else {
            properties = Beans.propertiesOf(type);
            constructor = properties.isEmpty() ? null : constructor();
        }
        kind = kindOf(type, properties);
        if (kind == Kind.ENUM) {
            for (Object constant : type.getEnumConstants()) {
                constants.put(((Enum<?>) constant).name(), constant);
            }
        }
        if (kind == Kind.RECORD || kind == Kind.ENUM) {
            addRelatives(type);
        } else {
            addMembers(type, members);
        }
    }

    static Layout of(Class<?> type) {
        return CACHE.get(type);
    }

    Kind kind() {
        return kind;
    }

    List<Property> properties() {
        return properties;
    }

    boolean has(String name) {
        return properties.stream().anyMatch(property -> property.name().equals(name));
    }

    /** An enum's constants, by name. */
    Map<String, Object> constants() {
        return constants;
    }

    /** The records and enums that a sealed interface permits, at any depth, by simple name. */
    Map<String, Set<Class<?>>> members() {
        return members;
    }

    /** Whether the tag names another member of a sealed interface that this class belongs to. */
    boolean isSibling(String tag) {
        return relatives.containsKey(tag) && !tag.equals(type.getSimpleName());
    }

    /** The name that a member of a sealed interface is written with, or null for any other class. */
    @Nullable
    String tag() {
        Set<Class<?>> namesakes = relatives.get(type.getSimpleName());
        if (namesakes == null) {
            return null;
        }
        if (namesakes.size() > 1) {
            throw Refusal.unstorable(
                    "could not be read back: " + namesakes + " share a sealed interface and a simple name. Rename one");
        }
        return type.getSimpleName();
    }

    Object construct(@Nullable Object... arguments) {
        if (constructor == null) {
            throw Refusal.mismatch("cannot become a " + type.getSimpleName()
                    + ", which has no constructor without parameters. Add one, or use a record");
        }
        try {
            return constructor.newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            throw Property.failure(ErrorCode.VALUE_MISMATCH, "was refused by", type, e);
        }
    }

    private @Nullable Constructor<?> constructor(Class<?>... parameters) {
        try {
            Constructor<?> found = type.getDeclaredConstructor(parameters);
            found.trySetAccessible();
            return found;
        } catch (NoSuchMethodException _) {
            return null;
        }
    }

    private void addRelatives(Class<?> member) {
        for (Class<?> parent : member.getInterfaces()) {
            if (parent.isSealed()) {
                addMembers(parent, relatives);
                addRelatives(parent);
            }
        }
    }

    private static void addMembers(Class<?> type, Map<String, Set<Class<?>>> members) {
        if (type.isRecord() || type.isEnum()) {
            members.computeIfAbsent(type.getSimpleName(), _ -> new LinkedHashSet<>())
                    .add(type);
        } else if (type.isInterface() && type.isSealed()) {
            for (Class<?> permitted : type.getPermittedSubclasses()) {
                addMembers(permitted, members);
            }
        }
    }

    private static Kind kindOf(Class<?> type, List<Property> properties) {
        if (CellId.class.isAssignableFrom(type)) {
            return Kind.OTHER; // Whatever the runtime makes it of, its parts are not for keeping.
        } else if (type.isRecord()) {
            return Kind.RECORD;
        } else if (type.isEnum()) {
            return Kind.ENUM;
        }
        return properties.isEmpty() ? Kind.OTHER : Kind.BEAN;
    }

    enum Kind {
        RECORD,
        ENUM,
        BEAN,
        OTHER
    }
}
