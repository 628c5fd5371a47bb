// The twin of dev.cellj.benchmarks.flows.App.
import { WorkflowEntrypoint } from "cloudflare:workers";

let consumed = 0;
let finished = 0;

const job = (line) => ({ customer: "ada", line, cents: 1900 });

async function send(queue, sends, count) {
  for (let i = 0; i < sends; i++) {
    await (count === 1 ? queue.send(job(0)) : queue.sendBatch(Array.from({ length: count }, (_, line) => ({ body: job(line) }))));
  }
}

export class Flow extends WorkflowEntrypoint {
  async run({ payload }, step) {
    let total = 0;
    for (let i = 0; i < payload.steps; i++) {
      total = await step.do("add", async () => total + 1);
    }
    if (total === payload.steps) finished++;
    return total;
  }
}

export default {
  async fetch(request, env) {
    const url = new URL(request.url);
    const number = (name) => Number(url.searchParams.get(name));
    switch (url.pathname) {
      case "/burst":
        await Promise.all(Array.from({ length: number("senders") }, () => send(env.JOBS, number("sends"), number("count"))));
        return new Response("0");
      case "/start":
        await env.FLOW.createBatch(Array.from({ length: number("count") }, () => ({ id: crypto.randomUUID(), params: { steps: number("steps") } })));
        return new Response("0");
      case "/consumed":
        return new Response(String(consumed));
      case "/finished":
        return new Response(String(finished));
      default:
        return new Response("Not found", { status: 404 });
    }
  },

  queue(batch) {
    consumed += batch.messages.filter((message) => message.body.cents === 1900).length;
  },
};
