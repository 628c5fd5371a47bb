import { DurableObject } from "cloudflare:workers";

const ORDER = {
  id: "7f3c9a52-1b4e-4d86-9c07-e5a2d8f61b30",
  placedAtMillis: 1_798_761_600_000,
  paid: true,
  total: 412.75,
  tags: ["priority", "gift", "returning", "newsletter"],
  address: { street: "12 Harbour Road", city: "Wellington", postcode: "6011", country: "NZ" },
  lines: [1, 2, 3, 4, 5, 6, 7, 8].map((n) => ({
    sku: `SKU-0000${n}`,
    title: `Catalogue item ${n}`,
    quantity: n,
    price: n + 0.25,
  })),
  note: "Leave the parcel at the side door. ".repeat(5),
};

function resembles(order, other) {
  return order.id === other.id && order.note === other.note && order.lines.at(-1).price === other.lines.at(-1).price;
}

class Visited extends DurableObject {
  #visits = 0;

  visit() {
    return ++this.#visits;
  }
}

export class CounterCell extends Visited {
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

  echo(order) {
    return order;
  }
}

class SocketCell extends Visited {
  fetch() {
    const [client, server] = Object.values(new WebSocketPair());
    this.ctx.acceptWebSocket(server);
    return new Response(null, { status: 101, webSocket: client });
  }

  webSocketClose() {}
}

export class EchoCell extends SocketCell {
  webSocketMessage(socket, message) {
    socket.send(message);
  }
}

export class RoomCell extends SocketCell {
  webSocketMessage(socket, message) {
    for (const listener of this.ctx.getWebSockets()) {
      listener.send(message);
    }
  }
}

export default {
  async fetch(request, env) {
    const url = new URL(request.url);
    const cell = (namespace) => namespace.getByName(url.searchParams.get("name"));
    switch (url.pathname) {
      case "/hello":
        return new Response("hello");
      case "/read":
        return new Response(String(await cell(env.COUNTER).read()));
      case "/increment":
        return new Response(String(await cell(env.COUNTER).increment()));
      case "/order": {
        using order = await cell(env.COUNTER).echo(ORDER);
        return resembles(order, ORDER) ? new Response("same") : new Response(null, { status: 500 });
      }
      case "/visit":
        return new Response(String(await cell(env.COUNTER).visit()));
      case "/visit-room":
        return new Response(String(await cell(env.ROOM).visit()));
      case "/echo":
        return cell(env.ECHO).fetch(request);
      case "/room":
        return cell(env.ROOM).fetch(request);
      case "/collect":
        gc();
        return new Response("0");
      default:
        return new Response(null, { status: 404 });
    }
  },
};
