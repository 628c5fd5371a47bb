package com.example.agent;

import dev.cellj.api.Entrypoint;
import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import java.util.List;

/**
 * The model's one tool. The props name the conversation, so its code cannot choose another. A stub of the cell itself
 * would also let it post messages.
 */
public record HistoryTool(Env env, ExecutionContext ctx) implements Entrypoint, History {
    @Override
    public List<String> search(String text) {
        String conversation = ctx.props(String.class).orElseThrow();
        return env.cells("CONVERSATIONS", History.class).getByName(conversation).search(text);
    }
}
