package dev.cellj.sandbox.metering;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method that rewritten code calls just before certain JDK methods.
 *
 * <p>A guard applies where its parameters fit the first operands of the call: the receiver, if there is one, and then
 * the arguments. If it returns a value, that takes the place of the last operand that it was given.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Guard {
    /** The types whose methods are guarded, with their subtypes. */
    Class<?>[] on();

    /** The methods' names, separated by spaces; {@code new} for constructors. */
    String methods();

    /** Whether the guard applies only to the overloads that have no further operands. */
    boolean exact() default false;

    /** If positive, the guard takes one operand, and is called on the first and then on each one this far along. */
    int every() default 0;

    /** Whether the guard replaces the call. It then takes all the operands, and returns the result. */
    boolean instead() default false;
}
