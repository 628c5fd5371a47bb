package com.example.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.Body;
import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A model behind an OpenAI-compatible API. */
record Model(Env env, ExecutionContext ctx) {
    private static final int MAX_REPLY_LENGTH = 100_000;
    private static final String DATA = "data:";

    record Message(String role, String content) {}

    record Chunk(List<Choice> choices) {}

    record Choice(Delta delta) {}

    record Delta(Optional<String> content) {}

    boolean isConfigured() {
        return !env.get("MODEL_URL", String.class).isBlank();
    }

    /** The whole reply. Each piece of it goes to the listener as it arrives. */
    String reply(List<Message> messages, Consumer<String> listener) throws IOException {
        Response response = ctx.fetch(request(messages));
        try (var lines = new BufferedReader(new InputStreamReader(response.body().stream(), UTF_8))) {
            if (!response.ok()) {
                throw new IOException("The model answered with status " + response.status() + ".");
            }
            StringBuilder reply = new StringBuilder();
            for (String line; reply.length() < MAX_REPLY_LENGTH && (line = lines.readLine()) != null; ) {
                String data =
                        line.startsWith(DATA) ? line.substring(DATA.length()).strip() : "";
                if (data.equals("[DONE]")) {
                    return reply.toString();
                }
                if (!data.isEmpty()) {
                    Body.of(data).json(Chunk.class).choices().stream()
                            .flatMap(choice -> choice.delta().content().stream())
                            .forEach(listener.andThen(reply::append));
                }
            }
            throw new IOException("The model's reply broke off, or was too long.");
        }
    }

    private Request request(List<Message> messages) {
        Request request = Request.postJson(
                env.get("MODEL_URL", String.class) + "/chat/completions",
                Map.of("model", env.get("MODEL", String.class), "stream", true, "messages", messages));
        return env.has("MODEL_KEY")
                ? request.withHeader("Authorization", "Bearer " + env.get("MODEL_KEY", String.class))
                : request;
    }
}
