package dev.cellj.core.cell;

import dev.cellj.spi.Unchecked;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.Optional;
import java.util.stream.Stream;

/** The Jakarta annotations that the core obeys. They are known by name, so it matters not whose JAR they come from. */
enum Jakarta {
    INJECT("jakarta.inject.Inject"),
    NAMED("jakarta.inject.Named"),
    POST_CONSTRUCT("jakarta.annotation.PostConstruct"),
    PRE_DESTROY("jakarta.annotation.PreDestroy");

    private final String className;

    Jakarta(String className) {
        this.className = className;
    }

    boolean isOn(AnnotatedElement element) {
        return find(element).isPresent();
    }

    Optional<String> valueOn(AnnotatedElement element) {
        return find(element)
                .map(found -> Unchecked.call(() ->
                        String.valueOf(found.annotationType().getMethod("value").invoke(found))));
    }

    @Override
    public String toString() {
        return "@" + className.substring(className.lastIndexOf('.') + 1);
    }

    private Optional<Annotation> find(AnnotatedElement element) {
        return Stream.of(element.getDeclaredAnnotations())
                .filter(annotation -> annotation.annotationType().getName().equals(className))
                .findAny();
    }
}
