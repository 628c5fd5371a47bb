package dev.cellj.values;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the properties of an ordinary class, for JSON: its public getters, setters and fields. */
final class Beans {
    private Beans() {}

    /** In the order of their fields, then by name. Empty for the JDK's classes and their heirs, lambdas and proxies. */
    static List<Property> propertiesOf(Class<?> type) {
        if (type.isHidden() || Proxy.isProxyClass(type) || Modifier.isAbstract(type.getModifiers())) {
            return List.of();
        }
        List<Class<?>> lineage = new ArrayList<>();
        for (Class<?> ancestor = type; ancestor != Object.class; ancestor = ancestor.getSuperclass()) {
            if (isOfJdk(ancestor)) {
                return List.of();
            }
            lineage.addFirst(ancestor);
        }
        Map<String, Field> fields = new LinkedHashMap<>();
        lineage.stream()
                .flatMap(ancestor -> Arrays.stream(ancestor.getDeclaredFields()))
                .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
                .forEach(field -> fields.put(field.getName(), field));

        Map<String, Method> getters = accessors(type, "get", 0, fields.keySet());
        getters.putAll(accessors(type, "is", 0, fields.keySet()));
        Map<String, Method> setters = accessors(type, "set", 1, fields.keySet());

        Set<String> names = new LinkedHashSet<>(fields.keySet());
        names.addAll(getters.keySet());
        names.addAll(setters.keySet());
        List<Property> properties = new ArrayList<>();
        for (String name : names) {
            Property property = property(name, getters.get(name), setters.get(name), fields.get(name));
            if (property != null) {
                properties.add(property);
            }
        }
        return List.copyOf(properties);
    }

    /** A private field is never written, so a getter alone makes a property that no client can set. */
    private static @Nullable Property property(
            String name, @Nullable Method getter, @Nullable Method setter, @Nullable Field declared) {
        Field field = declared != null && Modifier.isPublic(declared.getModifiers()) ? declared : null;
        AccessibleObject reader = getter != null ? getter : field;
        if (setter != null) {
            return new Property(name, setter.getGenericParameterTypes()[0], reader, setter);
        }
        if (field != null && !Modifier.isFinal(field.getModifiers())) {
            return new Property(name, field.getGenericType(), reader, field);
        }
        return reader == null ? null : new Property(name, Object.class, reader, null);
    }

    private static Map<String, Method> accessors(Class<?> type, String prefix, int arity, Set<String> fieldNames) {
        Map<String, Method> accessors = new TreeMap<>();
        Method[] methods = type.getMethods();
        // A fixed order, bridges last, so that the same overload wins on every run.
        Arrays.sort(methods, Comparator.comparing(Method::isBridge).thenComparing(Method::toString));
        for (Method method : methods) {
            String name = method.getName();
            if (name.length() > prefix.length()
                    && name.startsWith(prefix)
                    && Character.isUpperCase(name.charAt(prefix.length()))
                    && method.getParameterCount() == arity
                    && (arity > 0 || method.getReturnType() != void.class)
                    && !Modifier.isStatic(method.getModifiers())
                    && !isOfJdk(method.getDeclaringClass())) {
                accessors.putIfAbsent(propertyName(name.substring(prefix.length()), fieldNames), method);
            }
        }
        return accessors;
    }

    /** The field's spelling if there is one: {@code getURL} may stand for {@code url}. */
    private static String propertyName(String capitalized, Set<String> fieldNames) {
        String usual = Character.toLowerCase(capitalized.charAt(0)) + capitalized.substring(1);
        return fieldNames.contains(usual)
                ? usual
                : fieldNames.stream()
                        .filter(usual::equalsIgnoreCase)
                        .findFirst()
                        .orElse(usual);
    }

    static boolean isOfJdk(Class<?> type) {
        String module = type.getModule().getName();
        return module != null && (module.startsWith("java.") || module.startsWith("jdk."));
    }
}
