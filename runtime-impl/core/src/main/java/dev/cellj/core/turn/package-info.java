/**
 * Runs one cell's events one turn at a time, and holds what they send until their writes are durable.
 *
 * <p>An {@link dev.cellj.core.turn.Event} has a virtual thread of its own. A <em>turn</em> is a stretch of it during
 * which it holds the {@link dev.cellj.core.turn.InputGate}. Ending a turn commits its writes, so a turn is all or
 * nothing. Whatever leaves the cell queues at the {@link dev.cellj.core.turn.OutputGate} behind the commits made so
 * far. {@link dev.cellj.core.turn.Turns} owns both gates for one instance, and once it has ended they stay shut.
 */
package dev.cellj.core.turn;
