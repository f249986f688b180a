import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { dialects } from "./model-dialects.ts";

/**
 * A scripted model API on loopback, closed when the test ends. A request takes the first unspent turn that matches
 * it; when none is left, the last matching turn repeats.
 *
 *     { text: "hello" }                              final answer
 *     { tool: "Bash", input: { command: "ls" } }     tool call (may also have text)
 *     { status: 429, body: {…}, headers: {…} }       HTTP error
 *     { hang: true }                                 never answer; with `text`, stall in mid-stream
 *     { text: "half", cut: true }                    drop the connection in mid-stream
 *
 * Any turn may add `when` (only requests whose body holds this text), `times`, `delayMs` and `usage: { input, output }`.
 */
export async function startMockModel(script) {
  const turns = script.map((turn) => ({ times: 1, ...turn }));
  const requests = [];

  async function handle(request, response) {
    const raw = await text(request);
    const dialect = dialects.get(request.url.split("?")[0].split("/").at(-1));
    const body = dialect && raw ? JSON.parse(raw) : null;
    requests.push({ method: request.method, url: request.url, headers: request.headers, raw, body });
    if (!body) return sendJson(response, 404, { error: { message: "mock: unknown route" } });
    await reply(response, takeTurn(turns, raw), dialect, body);
  }

  const server = createServer((request, response) => handle(request, response).catch(() => response.destroy()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

function takeTurn(turns, raw) {
  const matching = turns.filter((turn) => !turn.when || raw.includes(turn.when));
  const turn = matching.find(({ times }) => times > 0) ?? matching.at(-1);
  if (turn) turn.times--;
  return turn ?? { status: 400, body: { error: { message: "mock: no turn matches this request" } } };
}

const EVENTS_UP_TO_FIRST_DELTA = 3;

async function reply(response, turn, dialect, body) {
  if (turn.delayMs) await sleep(turn.delayMs);
  if (turn.status) return sendJson(response, turn.status, turn.body ?? {}, turn.headers);
  if (turn.hang && (turn.text === undefined || !body.stream)) return;
  if (turn.cut && !body.stream) return response.destroy();

  const { whole, events } = dialect(turn, body.model, { input: 100, output: 20, ...turn.usage });
  if (!body.stream) return sendJson(response, 200, whole, turn.headers);
  response.writeHead(200, { "content-type": "text/event-stream", ...turn.headers });
  const sent = turn.cut || turn.hang ? events.slice(0, EVENTS_UP_TO_FIRST_DELTA) : events;
  response.write(sent.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
  if (turn.cut) setTimeout(() => response.destroy(), 50);
  else if (!turn.hang) response.end();
}

function sendJson(response, status, body, headers) {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(typeof body === "string" ? body : JSON.stringify(body));
}
