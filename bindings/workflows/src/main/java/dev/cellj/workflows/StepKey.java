package dev.cellj.workflows;

import dev.cellj.api.workflow.StepKind;

/**
 * What makes a step the same one in every resume.
 *
 * @param branch empty for the workflow's own thread; else, say, {@code /2/1} for the first branch of its second
 * @param count how many steps of that branch have had this name and kind, with this one
 */
record StepKey(String branch, String name, StepKind kind, int count) {}
