import { DurableObject } from "cloudflare:workers";

export class CounterCell extends DurableObject {
  constructor(ctx, env) {
    super(ctx, env);
    this.sql = ctx.storage.sql;
    this.sql.exec("CREATE TABLE IF NOT EXISTS counter (id INTEGER PRIMARY KEY, n INTEGER NOT NULL)");
  }

  increment() {
    return this.sql
      .exec("INSERT INTO counter VALUES (1, 1) ON CONFLICT (id) DO UPDATE SET n = n + 1 RETURNING n")
      .one().n;
  }

  read() {
    return this.sql.exec("SELECT coalesce(max(n), 0) AS n FROM counter").one().n;
  }
}

export default {
  async fetch(request, env) {
    const url = new URL(request.url);
    const counter = () => env.COUNTER.getByName(url.searchParams.get("name"));
    switch (url.pathname) {
      case "/hello":
        return new Response("hello");
      case "/read":
        return new Response(String(await counter().read()));
      case "/increment":
        return new Response(String(await counter().increment()));
      default:
        return new Response(null, { status: 404 });
    }
  },
};
