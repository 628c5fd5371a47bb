package dev.cellj.api;

/**
 * Marks a class that a service binding may name as its {@code entrypoint}. Each call gets a new instance, whose
 * constructor takes any of {@link Env} and {@link ExecutionContext}. Callers reach the methods of its interfaces and,
 * if it is a {@link Worker}, its {@code fetch}.
 */
public interface Entrypoint {}
