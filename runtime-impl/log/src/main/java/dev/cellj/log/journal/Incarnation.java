package dev.cellj.log.journal;

/**
 * One lifetime of a node's log. It ends with the process, or with the first batch that cannot be proved.
 *
 * @param id unpredictable, so that neither old batches nor a cell's data can pass for this incarnation's
 * @param folder where its objects are in the store; ends with {@code /}
 */
public record Incarnation(long id, String folder) {}
