package dev.cellj.core.cell;

import org.jspecify.annotations.Nullable;

/** What an event from outside does, once it has the turn of a constructed cell. */
@FunctionalInterface
interface Job {
    @Nullable
    Object run(Instance instance) throws Exception;
}
