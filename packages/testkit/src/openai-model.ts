import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

const USAGE = { input: 100, cached: 40, output: 20 };

/**
 * A scripted model for both OpenAI protocols, with the fields that strict clients insist on. Requests take the turns
 * in order, and the last one repeats: `{ text }`, `{ tool, input }`, either with `reasoning` or `cut`, or
 * `{ status, body }`. `tool` may be a function of the request's body.
 */
export async function startOpenAiModel(turns) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    const turn = turns[requests.length] ?? turns.at(-1);
    const serial = requests.push({ url: request.url, headers: request.headers, body });
    if (turn.status) return response.writeHead(turn.status).end(JSON.stringify(turn.body ?? {}));
    const name = typeof turn.tool === "function" ? turn.tool(body) : turn.tool;
    const call = name && { id: `call_${serial}`, name, arguments: JSON.stringify(turn.input ?? {}) };
    const events = (request.url.endsWith("/responses") ? responses : chat)(turn, call, serial);
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(
      (turn.cut ? events.slice(0, -1) : events).map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

function chat({ text, reasoning }, call) {
  const chunk = (delta, finish_reason = null) => ({ choices: [{ index: 0, delta, finish_reason }] });
  const usage = {
    prompt_tokens: USAGE.input,
    completion_tokens: USAGE.output,
    prompt_tokens_details: { cached_tokens: USAGE.cached },
  };
  return [
    chunk({ role: "assistant", reasoning_content: reasoning }),
    chunk(call ? { tool_calls: [{ index: 0, id: call.id, type: "function", function: call }] } : { content: text }),
    { ...chunk({}, call ? "tool_calls" : "stop"), usage },
  ];
}

function responses({ text, reasoning }, call, serial) {
  const id = `item_${serial}`;
  const item = (item, ...between) => [
    { type: "response.output_item.added", output_index: 0, item },
    ...between,
    { type: "response.output_item.done", output_index: 0, item },
  ];
  const usage = {
    input_tokens: USAGE.input,
    output_tokens: USAGE.output,
    input_tokens_details: { cached_tokens: USAGE.cached },
  };
  return [
    { type: "response.created", response: { id: `resp_${serial}`, created_at: 1, model: "mock" } },
    ...(reasoning ? item({ type: "reasoning", id: `rs_${serial}`, encrypted_content: reasoning, summary: [] }) : []),
    ...(call
      ? item({ ...call, type: "function_call", id, call_id: call.id, status: "completed" })
      : item(
          { type: "message", id },
          { type: "response.output_text.delta", item_id: id, output_index: 0, delta: text },
        )),
    { type: "response.completed", response: { usage } },
  ];
}
