// The twin of dev.cellj.benchmarks.storage.App. It holds a body whole wherever that is faster here than streaming it.
const MAX_BUFFERED_BYTES = 1 << 20;
const BATCH_ROWS = 10;
const SELECT = "SELECT id, name, cents FROM products WHERE id = ?";
const INSERT = "INSERT INTO sales (customer, line) VALUES (?, ?)";
const SCHEMA = [
  "CREATE TABLE IF NOT EXISTS sales (id INTEGER PRIMARY KEY, customer TEXT NOT NULL, line INTEGER NOT NULL)",
  "CREATE TABLE IF NOT EXISTS products (id INTEGER PRIMARY KEY, name TEXT NOT NULL, cents INTEGER NOT NULL)",
  `WITH RECURSIVE n(id) AS (SELECT 0 UNION ALL SELECT id + 1 FROM n WHERE id < 999)
     INSERT OR IGNORE INTO products SELECT id, 'product ' || id, 3 * id FROM n`,
];

const done = () => new Response("done");

function found(value) {
  if (value === null) throw new Error("Nothing has that key.");
  return value;
}

export default {
  async fetch(request, { KV, D1, R2 }) {
    const url = new URL(request.url);
    const key = url.searchParams.get("key");
    switch (`${request.method} ${url.pathname}`) {
      case "GET /kv":
        return new Response(found(await KV.get(key, "arrayBuffer")));
      case "PUT /kv":
        await KV.put(key, await request.arrayBuffer());
        return done();
      case "GET /r2": {
        const object = found(await R2.get(key));
        return new Response(object.size > MAX_BUFFERED_BYTES ? object.body : await object.arrayBuffer());
      }
      case "PUT /r2":
        await R2.put(key, await request.arrayBuffer());
        return done();
      case "GET /d1-read":
        return Response.json(found(await D1.prepare(SELECT).bind(Number(key)).first()));
      case "GET /d1-insert":
        await D1.prepare(INSERT).bind(key, 0).run();
        return done();
      case "GET /d1-batch": {
        const insert = D1.prepare(INSERT);
        await D1.batch(Array.from({ length: BATCH_ROWS }, (_, line) => insert.bind(key, line)));
        return done();
      }
      case "GET /d1-prepare":
        await D1.batch(SCHEMA.map((sql) => D1.prepare(sql)));
        return Response.json(await D1.prepare("SELECT count(*) AS n FROM sales").first("n"));
      default:
        return new Response(null, { status: 404 });
    }
  },
};
