package dev.cellj.d1;

import dev.cellj.api.Body;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.spi.binding.Caller;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;

/** The node's end of {@code cellj d1}. */
record NodeD1Service(Caller caller) implements D1Service {
    @Override
    public <X extends Exception> Response fetch(Request request) {
        D1Client client = client(request.query("database").orElseThrow());
        if (request.method().equals("GET")) {
            Body dump = client.dump();
            return Response.of(dump).withHeader("Content-Length", Long.toString(dump.length()));
        }
        Script script = Script.ofFile(request.query("file").orElseThrow(), request.body().stream());
        return Response.json(client.transaction(D1Client.SCRIPT_TIME, () -> client.runScript(script, _ -> {})));
    }

    @Override
    public boolean exists(String database) {
        return caller.cells(D1Cell.class, Database.class).find(database).isPresent();
    }

    @Override
    public Report executeText(String database, String sql) {
        return execute(database, Script.ofText(sql));
    }

    @Override
    public Report executeFile(String database, File file) {
        return execute(database, scriptOf(file));
    }

    @Override
    public List<String> applied(Declared database) {
        D1Client client = client(database.id());
        return client.prepare("SELECT 1 FROM sqlite_schema WHERE name = ? COLLATE NOCASE")
                        .bind(database.migrationsTable())
                        .first()
                        .isEmpty()
                ? List.of()
                : client.prepare("SELECT name FROM " + Literals.name(database.migrationsTable()) + " ORDER BY id")
                        .all(String.class);
    }

    @Override
    public boolean migrate(Declared database, File file) {
        D1Client client = client(database.id());
        String ledger = Literals.name(database.migrationsTable());
        return client.transaction(D1Client.SCRIPT_TIME, () -> {
            client.prepare(
                            "CREATE TABLE IF NOT EXISTS " + ledger
                                    + " (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, applied_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL)")
                    .run();
            if (client.prepare("SELECT 1 FROM " + ledger + " WHERE name = ?")
                    .bind(file.name())
                    .first()
                    .isPresent()) {
                return false;
            }
            client.runScript(scriptOf(file), _ -> {});
            client.prepare("INSERT INTO " + ledger + " (name) VALUES (?)")
                    .bind(file.name())
                    .run();
            return true;
        });
    }

    private Report execute(String database, Script script) {
        D1Client client = client(database);
        return client.transaction(D1Client.SCRIPT_TIME, () -> {
            List<Database.Outcome> results = new ArrayList<>();
            ResultBudget budget = new ResultBudget();
            Totals totals = client.runScript(script, outcome -> {
                if (!outcome.columns().isEmpty()) {
                    budget.spend(outcome);
                    results.add(outcome);
                }
            });
            return new Report(totals, results);
        });
    }

    private static Script scriptOf(File file) {
        return Script.ofFile(file.name(), new ByteArrayInputStream(file.content()));
    }

    private D1Client client(String database) {
        return new D1Client(caller, database);
    }
}
