package cellj.rehearsal;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Typical code, for a spare process to practise on. It is outside {@code dev.cellj}, which no loaded class may join. */
final class SampleWorker implements Worker {
    @Override
    public Response fetch(Request request, Env env, ExecutionContext ctx) {
        StringBuilder text = new StringBuilder();
        for (String word : List.of(request.method(), request.path())) {
            text.append(word.length()).append(' ');
        }
        String words = List.of(text, request.body().text()).stream()
                .map(word -> "%s".formatted(word) + text.length())
                .collect(Collectors.joining());
        return switch (request.method()) {
            case "GET" -> Response.text("Hello, " + words);
            default -> Response.json(Map.of("words", words));
        };
    }
}
