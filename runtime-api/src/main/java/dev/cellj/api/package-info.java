/**
 * What Workers and cells are written against. Start at {@link dev.cellj.api.Worker} and {@link dev.cellj.api.Cell}.
 *
 * <p>Every call is plain and blocking, and throws only unchecked exceptions of its own, most of them a
 * {@link dev.cellj.api.CellJException}. A method that runs a lambda lets whatever the lambda throws pass through
 * unchanged, checked or not.
 */
package dev.cellj.api;
