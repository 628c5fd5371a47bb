package com.example.agent;

import com.example.agent.Model.Message;
import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;
import dev.cellj.api.CellJException;
import dev.cellj.api.Env;
import dev.cellj.api.EventStream;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.ServerEvent;
import dev.cellj.api.Sql;
import dev.cellj.api.loader.WorkerLoader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One conversation. While it waits for the model or for code, it goes on serving its history. */
public final class Conversation implements Cell, History {
    private static final int MAX_QUESTION_LENGTH = 8_000;
    private static final int MAX_REPLIES = 6;
    private static final int SHOWN_MESSAGES = 100;

    private final CellContext ctx;
    private final Sql sql;
    private final Model model;
    private final CodeRunner runner;
    private boolean answering;

    public Conversation(CellContext ctx, Env env) {
        this.ctx = ctx;
        sql = ctx.storage().sql();
        sql.exec(
                "CREATE TABLE IF NOT EXISTS messages (id INTEGER PRIMARY KEY, role TEXT NOT NULL, content TEXT NOT NULL)");
        model = new Model(env, ctx);
        History tool =
                ctx.exports(HistoryTool.class, History.class, ctx.id().name().orElseThrow());
        runner = new CodeRunner(env.get("LOADER", WorkerLoader.class), tool);
    }

    @Override
    public Response fetch(Request request) {
        return request.method().equals("POST") ? ask(request.body().text()) : Response.json(latest());
    }

    @Override
    public List<String> search(String text) {
        return latest().stream()
                .filter(message -> message.role().equals("user"))
                .map(Message::content)
                .filter(content -> content.contains(text))
                .toList();
    }

    private Response ask(String question) {
        if (!model.isConfigured()) {
            return Response.text("Set the vars MODEL_URL and MODEL in wrangler.jsonc.\n")
                    .withStatus(503);
        }
        if (question.isBlank() || question.length() > MAX_QUESTION_LENGTH) {
            return Response.text("A question has 1 to " + MAX_QUESTION_LENGTH + " characters.\n")
                    .withStatus(400);
        }
        if (answering) {
            return Response.text("The last question is still being answered.\n").withStatus(409);
        }
        add("user", question);
        EventStream stream = ctx.eventStream(() -> {});
        answering = true;
        ctx.waitUntil(() -> {
            try {
                answer(stream);
            } catch (IOException | CellJException e) {
                stream.send(ServerEvent.of(e.toString()).withType("error"));
            } finally {
                answering = false;
                stream.close();
            }
        });
        return stream.response();
    }

    private void answer(EventStream stream) throws IOException {
        for (int replies = 0; replies < MAX_REPLIES; replies++) {
            String reply = model.reply(prompt(), stream::send);
            add("assistant", reply);
            Optional<String> report = runner.run(reply);
            if (report.isEmpty()) {
                return;
            }
            add("code", report.get());
            stream.send(ServerEvent.of(report.get()).withType("code"));
        }
        throw new IOException("The model found no answer in " + MAX_REPLIES + " replies.");
    }

    private List<Message> prompt() {
        List<Message> prompt = new ArrayList<>(List.of(new Message("system", CodeRunner.INSTRUCTIONS)));
        for (Message message : latest()) {
            prompt.add(message.role().equals("code") ? new Message("user", message.content()) : message);
        }
        return prompt;
    }

    private List<Message> latest() {
        return sql.exec("SELECT role, content FROM messages ORDER BY id DESC LIMIT ?", SHOWN_MESSAGES)
                .toList(Message.class)
                .reversed();
    }

    private void add(String role, String content) {
        sql.exec("INSERT INTO messages (role, content) VALUES (?, ?)", role, content);
    }
}
