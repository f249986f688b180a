import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import type { Upstream } from "./upstream.ts";

/** One request from the agent, on its way to the provider. */
export interface Exchange {
  request: IncomingMessage;
  body: Buffer;
  response: ServerResponse;
  upstream: Upstream;
  /** Fires when the agent hangs up. */
  signal: AbortSignal;
}

const NOT_FORWARDED =
  /^(host|connection|keep-alive|upgrade|te|expect|transfer-encoding|content-length|accept-encoding|authorization|x-api-key|proxy-.*)$/;

/** Passes a request on unchanged but for its key, and streams the answer back. */
export async function relay(
  { request, body, response, upstream, signal }: Exchange,
  onChunk?: (chunk: Buffer) => void,
) {
  const forwarded = Object.entries(request.headers).filter(([name]) => !NOT_FORWARDED.test(name));
  const answer = await upstream.call(upstream.url + request.url, {
    method: request.method,
    headers: Object.fromEntries(forwarded.map(([name, value]) => [name, String(value)])),
    body: body.length > 0 ? body : undefined,
    signal,
  });
  response.writeHead(answer.status, { "content-type": answer.headers.get("content-type") ?? "application/json" });
  response.flushHeaders();
  await pipeline(async function* () {
    for await (const chunk of answer.body ?? []) {
      onChunk?.(Buffer.from(chunk));
      yield chunk;
    }
  }, response);
}
