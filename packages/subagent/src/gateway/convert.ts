import { randomUUID } from "node:crypto";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { Provider } from "../providers/provider.ts";
import { collectReply, replyEvents } from "./convert-reply.ts";
import { type MessagesRequest, toCallOptions } from "./convert-request.ts";
import type { Exchange } from "./relay.ts";
import type { Upstream } from "./upstream.ts";

const PING_EVERY_MS = 5000;

/**
 * Answers a Messages request from an OpenAI-protocol provider. The AI SDK speaks both OpenAI protocols, so only its
 * neutral form is mapped here. The answer is passed on once it is whole: nobody watches a headless agent type, and a
 * failure in mid-stream then leaves no open block and keeps its status.
 */
export async function convert(
  { body, response, upstream, signal }: Exchange,
  provider: Provider,
  effort?: string,
  onChunk?: (chunk: Buffer) => void,
) {
  const request: MessagesRequest = JSON.parse(body.toString());
  const reasoning = effort ? { reasoningEffort: effort === "max" ? "xhigh" : effort } : {};
  const { stream } = await modelFor(provider, upstream, request.model).doStream({
    ...toCallOptions(request),
    providerOptions: {
      openai: { ...reasoning, store: false, ...(effort && { forceReasoning: true }) },
      chat: reasoning,
    },
    abortSignal: signal,
  });

  const head = { id: `msg_${randomUUID()}`, type: "message", role: "assistant", model: request.model };
  const send = (event: { type: string }) => {
    const chunk = Buffer.from(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    onChunk?.(chunk);
    response.write(chunk);
  };
  const open = (usage: object) => {
    if (response.headersSent) return;
    response.writeHead(200, { "content-type": "text/event-stream" });
    const opening = { type: "message_start", message: { ...head, content: [], stop_reason: null, usage } };
    send(opening);
  };
  // A long answer must not look like a stalled one.
  let pinged = performance.now();
  const reply = await collectReply(stream, request, () => {
    if (!request.stream || performance.now() - pinged < PING_EVERY_MS) return;
    pinged = performance.now();
    open({ input_tokens: 0, output_tokens: 0 });
    send({ type: "ping" });
  });

  if (!request.stream) {
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ ...head, ...reply }));
    return;
  }
  open(reply.usage);
  for (const event of replyEvents(reply)) send(event);
  response.end();
}

function modelFor({ protocol }: Provider, upstream: Upstream, model: string) {
  // The SDK never sees the key: `upstream` adds it, and the SDK's own headers are dropped.
  const call = (url: unknown, { body, signal }: RequestInit = {}) =>
    upstream.call(String(url), {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: String(body),
      signal,
    });
  const settings = { baseURL: upstream.url, apiKey: "unused", fetch: call as unknown as typeof fetch };
  if (protocol === "openai-responses") return createOpenAI(settings).responses(model);
  return createOpenAICompatible({ ...settings, name: "chat", includeUsage: true }).chatModel(model);
}
