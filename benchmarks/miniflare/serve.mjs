// Serves worker.js on any free loopback port, and prints the URL. Usage: serve.mjs --data=FOLDER [--assets=FOLDER]
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { Miniflare } from "miniflare";

const { data, assets } = parseArgs({ options: { data: { type: "string" }, assets: { type: "string" } } }).values;

// The harness kills this process, and then deletes only the data folder.
process.env.TMPDIR = resolve(data);

const miniflare = new Miniflare({
  host: "127.0.0.1",
  port: 0,
  // Otherwise it fetches a sample of request.cf from Cloudflare.
  cf: false,
  telemetry: { enabled: false },
  // Otherwise every request makes another, to Node.js.
  logRequests: false,
  defaultPersistRoot: resolve(data),
  name: "storage",
  modules: true,
  scriptPath: "miniflare/worker.js",
  compatibilityDate: "2026-04-26",
  kvNamespaces: ["KV"],
  d1Databases: ["D1"],
  r2Buckets: ["R2"],
  assets: assets && { directory: assets, routerConfig: { has_user_worker: true } },
});

console.log(String(await miniflare.ready));
