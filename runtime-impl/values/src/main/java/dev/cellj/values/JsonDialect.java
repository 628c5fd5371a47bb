package dev.cellj.values;

import jakarta.json.JsonValue;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.util.stream.Stream;

/** Whose rules give a class its JSON form. Finding out starts no library. */
enum JsonDialect {
    PLAIN,
    /** It, its package or a supertype has a JSON-B annotation somewhere. */
    JSON_B,
    JSON_P;

    private static final String ANNOTATIONS = "jakarta.json.bind.annotation";

    private static final ClassValue<JsonDialect> CACHE = new ClassValue<>() {
        @Override
        protected JsonDialect computeValue(Class<?> type) {
            if (JsonValue.class.isAssignableFrom(type)) {
                return JSON_P;
            }
            return !type.isArray() && !Beans.isOfJdk(type) && isAnnotated(type) ? JSON_B : PLAIN;
        }
    };

    static JsonDialect of(Class<?> type) {
        return CACHE.get(type);
    }

    private static boolean isAnnotated(Class<?> type) {
        Stream<AnnotatedElement> code = Stream.<Executable>concat(
                        Stream.of(type.getDeclaredMethods()), Stream.of(type.getDeclaredConstructors()))
                .flatMap(each -> Stream.concat(Stream.of(each), Stream.of(each.getParameters())));
        Stream<AnnotatedElement> data =
                Stream.concat(Stream.of(type, type.getPackage()), Stream.of(type.getDeclaredFields()));
        return Stream.concat(data, code).anyMatch(JsonDialect::hasAnnotation)
                || Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                        .anyMatch(parent -> of(parent) == JSON_B);
    }

    /** JSON-B also takes its annotations from the user's own annotations. */
    private static boolean hasAnnotation(AnnotatedElement element) {
        return Stream.of(element.getDeclaredAnnotations())
                .flatMap(each -> Stream.concat(
                        Stream.of(each), Stream.of(each.annotationType().getDeclaredAnnotations())))
                .anyMatch(each -> each.annotationType().getPackageName().equals(ANNOTATIONS));
    }
}
