package dev.cellj.values;

import java.lang.invoke.MethodType;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A type with its variables and wildcards resolved. An array's one argument is its component. */
record Shape(Class<?> raw, List<Shape> arguments) implements Type {
    static final Shape ANY = new Shape(Object.class, List.of());

    static Shape of(Type type) {
        return ANY.resolve(type);
    }

    static Class<?> boxed(Class<?> type) {
        if (!type.isPrimitive()) {
            return type;
        }
        // The two that nearly every call uses skip the look-up.
        return type == long.class
                ? Long.class
                : type == int.class
                        ? Integer.class
                        : MethodType.methodType(type).wrap().returnType();
    }

    /** The argument at that position; anything, if the type is raw. */
    Shape argument(int index) {
        return index < arguments.size() ? arguments.get(index) : ANY;
    }

    /** Resolves a type that is written inside this class or one of its supertypes. */
    Shape resolve(Type type) {
        return switch (type) {
            case Shape resolved -> resolved;
            case Class<?> plain ->
                new Shape(plain, plain.isArray() ? List.of(of(plain.getComponentType())) : List.of());
            case ParameterizedType generic -> {
                Type[] written = generic.getActualTypeArguments();
                Shape[] resolved = new Shape[written.length];
                Arrays.setAll(resolved, i -> resolve(written[i]));
                yield new Shape((Class<?>) generic.getRawType(), List.of(resolved));
            }
            case GenericArrayType array -> {
                Shape component = resolve(array.getGenericComponentType());
                yield new Shape(component.raw.arrayType(), List.of(component));
            }
            case WildcardType wildcard -> resolve(wildcard.getUpperBounds()[0]);
            case TypeVariable<?> variable -> valueOf(variable);
            default -> throw new IllegalArgumentException("Unknown kind of type: " + type);
        };
    }

    /** The subtype with the arguments that this type implies: {@code Result<Order>} gives {@code Ok<Order>}. */
    Shape narrow(Class<?> subtype) {
        Map<Type, Shape> implied = new HashMap<>();
        if (!arguments.isEmpty() && subtype.getTypeParameters().length > 0) {
            Type supertype = supertypeTowards(subtype, raw);
            if (supertype != null) {
                unify(supertype, erase(supertype) == raw ? this : narrow(erase(supertype)), implied);
            }
        }
        return new Shape(
                subtype,
                Arrays.stream(subtype.getTypeParameters())
                        .map(variable -> implied.getOrDefault(variable, ANY))
                        .toList());
    }

    @Override
    public String toString() {
        return raw.isArray() || arguments.isEmpty()
                ? raw.getSimpleName()
                : raw.getSimpleName() + "<"
                        + String.join(
                                ", ", arguments.stream().map(Shape::toString).toList()) + ">";
    }

    private Shape valueOf(TypeVariable<?> variable) {
        Shape value = ANY;
        if (variable.getGenericDeclaration() == raw) {
            value = argument(Arrays.asList(raw.getTypeParameters()).indexOf(variable));
        } else if (variable.getGenericDeclaration() instanceof Class<?> owner) {
            Type supertype = supertypeTowards(raw, owner);
            value = supertype == null ? ANY : resolve(supertype).valueOf(variable);
        }
        // Only the bound's class is taken, since its arguments may name the variable again.
        return value.raw == Object.class ? of(erase(variable)) : value;
    }

    private static void unify(Type written, Shape actual, Map<Type, Shape> implied) {
        if (written instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            for (int i = 0; i < arguments.length; i++) {
                unify(arguments[i], actual.argument(i), implied);
            }
        } else if (written instanceof GenericArrayType array) {
            unify(array.getGenericComponentType(), actual.argument(0), implied);
        } else {
            implied.put(written, actual);
        }
    }

    /** The direct supertype through which a class inherits from the ancestor. */
    private static @Nullable Type supertypeTowards(Class<?> type, Class<?> ancestor) {
        List<Type> supertypes = new ArrayList<>(List.of(type.getGenericInterfaces()));
        if (type.getGenericSuperclass() != null) {
            supertypes.add(type.getGenericSuperclass());
        }
        return supertypes.stream()
                .filter(supertype -> ancestor.isAssignableFrom(erase(supertype)))
                .findFirst()
                .orElse(null);
    }

    private static Class<?> erase(Type type) {
        return switch (type) {
            case ParameterizedType generic -> (Class<?>) generic.getRawType();
            case TypeVariable<?> variable -> erase(variable.getBounds()[0]);
            default -> (Class<?>) type;
        };
    }
}
